"""The stand-in's HTTP server: one route, on which every call is checked, recorded and answered."""

import asyncio
import inspect
import re
import time
from collections import Counter
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Self

from aiohttp import web

from . import faults, web_apps
from .api import find_method
from .api.params import Params, read_params
from .chats import Button, Person
from .errors import Refusal, too_many_requests
from .faults import Call, Fault, Latency
from .floods import FloodLimits
from .inline_mode import InlineMode
from .links import parse_bot_link

DEFAULT_TOKEN = "7000000001:stand-in-token-that-opens-nothing-00"
MAX_BODY_BYTES = 50 * 2**20

_TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
_PROXY_PAGE = "<html><head><title>502 Bad Gateway</title></head><body>Bad Gateway</body></html>"


class StandIn(InlineMode):
    """Telegram, as far as a bot can tell. Use it as `async with StandIn() as tg`."""

    def __init__(
        self, token: str = DEFAULT_TOKEN, limits: FloodLimits | None = None, port: int = 0
    ) -> None:
        bot_id = int(token.partition(":")[0])
        bot = Person(
            bot_id, "Zombie!", username="zombie_playground_bot", language=None, is_bot=True
        )
        super().__init__(bot, limits)
        self.token = token
        self.port = port
        self.fault: Callable[[Call], Fault | None] | None = None
        """Asked before each call is carried out."""
        self.latency: Latency | None = None
        self.calls: list[Call] = []
        self.counts: Counter[str] = Counter()
        """Calls that took effect, by method."""
        self.refusals: Counter[str] = Counter()
        """Calls that were refused, by description."""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=MAX_BODY_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._serve)
        app.router.add_route("*", "/{anything:.*}", self._serve)
        # Cancelling on disconnect keeps a killed bot's long poll from being handed updates.
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05
        )
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        except OSError:
            await self._runner.cleanup()
            raise
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.updates.interrupt_poll()
        await self._runner.cleanup()
        await self.webhook.close()

    def init_data(
        self, person: Person, start_param: str | None = None, auth_date: float | None = None
    ) -> str:
        """What a Mini App that `person` opens is given to sign in with."""
        opened = self.clock.now() if auth_date is None else auth_date
        return web_apps.signed_init_data(self.token, person, start_param, int(opened))

    def launch_url(
        self,
        person: Person,
        source: Button | str,
        theme: Mapping[str, str] = web_apps.LIGHT_THEME,
        platform: str = web_apps.PLATFORM,
        auth_date: float | None = None,
    ) -> str:
        """What a client opens for a `web_app` button, or for a `?startapp` link or its button."""
        start_param = None
        address = source.web_app if isinstance(source, Button) else None
        if address is None:
            url = source.url if isinstance(source, Button) else source
            link = parse_bot_link(url or "", self.bot_username)
            if not (link and link.action == "startapp" and self.main_web_app):
                raise ValueError(f"{source} opens no Mini App")
            address, start_param = self.main_web_app, link.payload
        init_data = self.init_data(person, start_param, auth_date)
        return web_apps.launch_url(
            address, init_data, start_param, theme, platform, self.inline_mode
        )

    async def _serve(self, request: web.Request) -> web.Response:
        call = Call(request.match_info.get("method", ""), {}, None, time.monotonic())
        fault = None
        try:
            params = await self._receive(request, call)
            if self.latency:
                await self.latency.there(with_file=request.content_type == "multipart/form-data")
            fault = self.fault(call) if self.fault else None
            response = await self._answer(call, params, fault)
        except Refusal as refusal:
            call.status, call.description = refusal.status, refusal.description
            self.refusals[refusal.description] += 1
            response = web.json_response(refusal.body(), status=refusal.status)
        self.changed()
        if self.latency:
            await self.latency.back()
        if isinstance(fault, faults.Hang | faults.DropAfterEffect) and request.transport:
            request.transport.close()
        return response

    async def _receive(self, request: web.Request, call: Call) -> Params:
        try:
            self._authorize(request.match_info.get("token", ""))
            params = await read_params(request)
            chat_id = params.values.get("chat_id")
            call.params, call.chat_id = params.values, chat_id if isinstance(chat_id, int) else None
            return params
        finally:
            if self.keep_calls:
                self.calls.append(call)

    def _authorize(self, token: str) -> None:
        if not _TOKEN.fullmatch(token):
            raise Refusal(404, "Not Found")
        if token != self.token:
            raise Refusal(401, "Unauthorized")

    async def _answer(self, call: Call, params: Params, fault: Fault | None) -> web.Response:
        match fault:
            case faults.FloodWait(seconds):
                raise too_many_requests(seconds)
            case faults.ServerError(status):
                raise Refusal(status, HTTPStatus(status).phrase)
            case faults.ProxyPage():
                call.status = 502
                return web.Response(status=502, text=_PROXY_PAGE, content_type="text/html")
            case faults.Hang(seconds):
                await asyncio.sleep(seconds)
                return web.Response(status=504)
            case faults.Silence():
                await asyncio.Future()
            case faults.Held(seconds):
                return await asyncio.shield(self._answer_after(seconds, call, params))
        result = find_method(call.method)(self, params)
        if inspect.isawaitable(result):
            result = await result
        if isinstance(fault, faults.Reworded):
            result = fault.change(result)
        call.status = 200
        self.counts[call.method] += 1
        return web.json_response({"ok": True, "result": result})

    async def _answer_after(self, seconds: float, call: Call, params: Params) -> web.Response:
        await asyncio.sleep(seconds)
        return await self._answer(call, params, None)
