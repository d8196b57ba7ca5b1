import pytest

from tests.support.challenges import Calendar, store_deals
from tg_bot.worker import throttle


@pytest.fixture
def redis_server(tmp_path):
    with Calendar(tmp_path / "redis") as calendar:
        yield calendar


@pytest.fixture
async def day(store):
    """Today, which has the known deal, as have the next ten."""
    return await store_deals(store, range(11))


@pytest.fixture(autouse=True)
def quick_fingers(monkeypatch):
    monkeypatch.setattr(throttle, "PERSON", throttle.Limit(burst=10_000, per_second=1))
