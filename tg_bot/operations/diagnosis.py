"""What `doctor` reports, and the fixes for a request that does not reach the bot."""

from dataclasses import dataclass
from enum import StrEnum

from tg_bot.settings import Settings, is_loopback

FORWARD = "Forward its path, and all below it, unchanged to HOST and PORT."


class State(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "FAILED"


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    state: State
    text: str


def where_it_listens(settings: Settings) -> str:
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    text = f"The bot listens on {host}:{settings.listening_port}"
    if not is_loopback(settings.host):
        return f"{text}."
    return (
        f"{text}, which only this machine reaches. "
        "On a hosting platform or in a container, set HOST=0.0.0.0."
    )


def fix_for_silence(settings: Settings) -> str:
    return (
        f"{where_it_listens(settings)} "
        "Check that the proxy or the tunnel runs and leads there, and the firewall."
    )


def fix_for_status(status: int, settings: Settings) -> str:
    if status in range(300, 400):
        return (
            "Something redirects it. Set the address that it leads to, "
            "or exempt this path from the redirect or the login."
        )
    if status in (401, 403):
        return "Exempt this path from the proxy's login, firewall rules and checks for bots."
    if status >= 500:
        return f"The proxy does not get through. {where_it_listens(settings)} Have it lead there."
    return f"{FORWARD} Restart the bot if the address has changed."
