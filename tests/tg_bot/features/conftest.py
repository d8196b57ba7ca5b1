import pytest

from tests.support.challenges import store_deals
from tg_bot.limits import Limit


@pytest.fixture
async def day(store):
    """Today, which has the known deal, as have the next ten."""
    return await store_deals(store, range(11))


@pytest.fixture
def limits(limits):
    return limits | {"updates_of_a_person": Limit(burst=10_000, per_second=1)}  # quick fingers
