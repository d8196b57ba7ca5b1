"""The bot's processes, and the load balancer in front of their webhook and sockets."""

import asyncio
import signal
import time
from itertools import count

from aiohttp import ClientSession, ClientWSTimeout, TCPConnector

from tests.chaos.journal import Broken
from tests.support.servers import BotProcess, free_port

START_SECONDS = 120
HEALTH_CHECK_SECONDS = 2
HANDSHAKE_SECONDS = 3


class Fleet:
    def __init__(self, tg, folder, replicas, webhook, settings, mini_app=False):
        self._tg, self._webhook = tg, webhook
        self.bots = [
            BotProcess(folder / f"bot-{number}", **settings, **self._intake())
            for number in range(replicas)
        ]
        self.app_url = None
        if mini_app:
            ports = [bot.settings.setdefault("port", free_port()) for bot in self.bots]
            self.app_url = f"http://127.0.0.1:{ports[0]}/app"
            for bot in self.bots:
                bot.settings["mini_app_url"] = self.app_url
        self.is_reachable = True
        self._serving = set()
        self._frozen_at = {}

    async def __aenter__(self):
        self._phones = ClientSession(connector=TCPConnector(limit=0))
        return self

    async def __aexit__(self, *_):
        for bot in self.bots:
            if bot.process:
                bot.process.kill()
                bot.process.wait()
        await self._phones.close()

    async def start(self, *bots):
        for bot in bots:
            bot.start()
        for bot in bots:
            try:
                await bot.says("is running", START_SECONDS)
            except (AssertionError, TimeoutError):
                raise Broken(f"the bot did not start: {bot.output[-500:]}") from None
            self._serving.add(bot)

    async def stop(self, bot, how):
        self._serving.discard(bot)
        return await bot.stop(how)

    def freeze(self, bot):
        self._frozen_at[bot] = time.monotonic()
        bot.process.send_signal(signal.SIGSTOP)

    def thaw(self, bot):
        del self._frozen_at[bot]
        bot.process.send_signal(signal.SIGCONT)

    def check_alive(self):
        for bot in self._serving:
            if bot.process.poll() is not None:
                raise Broken(f"the bot ended by itself: {bot.output[-500:]}")

    def output(self):
        return "".join((bot.folder / "output.log").read_text("utf-8") for bot in self.bots)

    async def connect(self, random):
        """A socket to any replica, or None while there is none."""
        if not (bots := [bot for bot in self.bots if self._seems_healthy(bot)]):
            return None
        return await self.connect_to(random.choice(bots))

    async def connect_to(self, bot):
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            return await self._phones.ws_connect(
                f"http://127.0.0.1:{bot.settings['port']}/app/socket",
                origin=self.app_url.removesuffix("/app"),
                autoping=False,
                timeout=ClientWSTimeout(ws_close=0.5),
            )

    async def balance(self):
        for turn in count() if self._webhook else ():
            bot = self.bots[turn % len(self.bots)]
            if not self.is_reachable:
                self._tg.webhook.forward_to = None  # to the registered URL, which answers 404
            elif self._seems_healthy(bot):
                self._tg.webhook.forward_to = f"http://127.0.0.1:{bot.settings['port']}/updates"
            await asyncio.sleep(0.02)

    def _seems_healthy(self, bot):
        """Like a real balancer, it goes on using a frozen replica until a health check fails."""
        now = time.monotonic()
        return bot in self._serving and now - self._frozen_at.get(bot, now) < HEALTH_CHECK_SECONDS

    def _intake(self):
        if not self._webhook:
            return {}
        # Nothing is taken at this URL: `balance` names the replica that gets each update.
        url = f"{self._tg.url}/updates"
        return {"webhook_url": url, "webhook_secret": "chaos", "port": free_port()}
