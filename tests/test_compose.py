"""Compose's Redis and its rewriter, started by the commands that compose has for them."""

import os
import re
import shlex
import subprocess

import pytest

from tests.support.servers import ROOT, RedisServer

pytestmark = pytest.mark.slow

COMPOSE = (ROOT / "docker-compose.yml").read_text("utf-8")
OPTIONS = shlex.split(re.search(r"redis-server ((?: *--.*\n)+)", COMPOSE)[1])
REWRITER = re.search(r"(?s)  rewriter:\n    image.*?- \|\n((?:        [^\n]*\n)+)", COMPOSE)[1]


async def test_a_stop_leaves_no_forgotten_name_in_redis_s_files(tmp_path, tg):
    with RedisServer(tmp_path, *OPTIONS, "--rdbcompression", "no") as server:
        redis = server.client
        rewriter = subprocess.Popen(  # noqa: ASYNC220
            ["sh", "-c", REWRITER.replace("$$", "$")], env=os.environ | {"REDIS_URL": server.url}
        )
        try:
            await tg.until((tmp_path / "dump.rdb").exists, 30)
            redis.mset({"person:1": "Zebediah", "person:2": "Annabel"})
            handled, _ = (redis.xadd("inbox", {"from": name}) for name in ("Zebediah", "Annabel"))
            await tg.until(lambda: not redis.info()["rdb_bgsave_in_progress"], 30)
            redis.save()
            redis.delete("person:1")
            redis.xdel("inbox", handled)
        finally:
            rewriter.terminate()
        assert rewriter.wait(60) == 0
    written = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"Annabel" in written and b"Zebediah" not in written
