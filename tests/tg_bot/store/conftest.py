from pathlib import Path

import pytest

from tests.support.servers import redis_program


@pytest.fixture
def only_the_server_under_test(tmp_path, monkeypatch):
    program = Path(redis_program())
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / program.name).symlink_to(program)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
