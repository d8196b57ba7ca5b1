import resource

import pytest

from tests.support.servers import BotProcess

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux shows another's limits")
async def test_the_bot_takes_as_many_open_files_as_it_may(tmp_path, settings):
    bot = BotProcess(tmp_path, **settings)
    bot.program = ["sh", "-c", 'ulimit -Sn 256; ulimit -Hn 1000; exec "$@"', "sh", *bot.program]
    async with bot:
        await bot.says("is running")
        assert resource.prlimit(bot.process.pid, resource.RLIMIT_NOFILE) == (1000, 1000)
