"""The measure of backups still runs. How fast is not a test's business."""

from bench.backups import backups
from bench.rows import Size


async def test_it_takes_a_backup_under_play_and_restores_it(monkeypatch):
    monkeypatch.setattr("bench.speed.SECONDS_A_MOVE", 0.5)
    wait, *peaks = [row async for row in backups(Size(scale=0.001))]
    assert "turns" in wait.detail
    assert len(peaks) == 2 and all(peak.value > 0 for peak in peaks)
