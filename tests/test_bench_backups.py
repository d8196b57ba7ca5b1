"""The measure of backups still runs. How fast is not a test's business."""

import pytest

from bench.backups import backups
from bench.rows import Size

pytestmark = pytest.mark.slow


async def test_it_takes_a_backup_under_play_and_restores_it():
    wait, *peaks = [row async for row in backups(Size(scale=0.001), seconds_a_move=0.5)]
    assert "turns" in wait.detail
    assert len(peaks) == 2 and all(peak.value > 0 for peak in peaks)
