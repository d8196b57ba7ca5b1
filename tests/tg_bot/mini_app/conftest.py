import pytest

from tests.support.phones import phones_and_bot


@pytest.fixture
async def phones(start_bot):
    async with phones_and_bot(start_bot) as phones:
        yield phones
