"""Trouble that whoever runs the bot has to hear of, in one line with its cause and its fix."""

import logging

log = logging.getLogger(__name__)


class CannotRun(Exception):
    """Ends the process with its message and no traceback."""


class Outage:
    """Trouble that is retried. It is logged when it begins and ends, not at every try."""

    def __init__(self, recovery: str) -> None:
        self._recovery = recovery
        self.problem: str | None = None

    def __bool__(self) -> bool:
        return self.problem is not None

    def begin(self, problem: str, cause: object = None) -> None:
        if problem != self.problem:
            log.warning(problem, extra={"cause": str(cause)} if cause else None)
        self.problem = problem

    def end(self) -> None:
        if self.problem:
            log.info(self._recovery)
        self.problem = None


TELEGRAM_IS_AWAY = (
    "Telegram is out of reach. Check the network, HTTPS_PROXY and BOT_API_URL. Still trying."
)
TOKEN_IS_REJECTED = (
    "Telegram rejects BOT_TOKEN. Copy the current one from @BotFather (/mybots, API Token)."
)
GROUPS_ARE_OFF = (
    "Nobody can add the bot to a group. In @BotFather, send /setjoingroups and choose Enable."
)
INLINE_MODE_IS_OFF = (
    "Inline mode is off, so invitations go as links. If a start of the bot does not turn it on, "
    "send /setinline to @BotFather, give a hint such as “Play a game”, and restart the bot."
)
REDIS_IS_AWAY = (
    "Redis is away or refuses writes. Check it, its memory and disk. Games wait until it is back."
)
