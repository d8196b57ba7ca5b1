import pytest

from tests.support.challenges import Calendar


@pytest.fixture
def redis_server(tmp_path):
    with Calendar(tmp_path / "redis") as calendar:
        yield calendar
