"""The settings, from the environment and `.env`. Their names are a public interface."""

import os
import re
import shlex
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote, urlsplit
from urllib.request import proxy_bypass

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    Field,
    HttpUrl,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from tg_bot.env_file import INVISIBLE, Line, read_lines
from tg_bot.problems import CannotRun

DEFAULT_PORT = 8080
HOW_TO_GET_A_TOKEN = (
    "Send /newbot to @BotFather in Telegram, and put BOT_TOKEN=<the token> in .env."
)

_TELEGRAM = "https://api.telegram.org"
_QUOTES = "\"'“”„‘’«»"
_BRACKETED = re.compile("[<`](.*)[>`]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?")
_METHODS_PATH = re.compile(r"/bot(\d+:.*|/?)$")
_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)  # no proxy spells it another way
_TELEGRAMS_LINKS = ("t.me", "telegram.me", "telegram.dog")
_SOCKS_SCHEMES = ("socks5", "socks5h", "socks4", "socks4a", "socks")  # GNOME writes the last
_A_PROXY = (
    "an HTTP or SOCKS proxy, such as http://proxy:3128 or socks5://proxy:1080, "
    "with any password percent-encoded"
)
_A_LINK = "a public web address, such as https://example.org/page or https://t.me/name"


class _Because(ValueError):
    """A sentence to add, where a setting's description does not show what is wrong."""


class Settings(BaseModel, allow_inf_nan=False, frozen=True, validate_default=True):
    """Each description finishes the sentence "It must be ..." for whoever gets the value wrong."""

    bot_token: str | None = Field(
        None,
        pattern=r"^[0-9]{1,16}:[A-Za-z0-9_-]+$",
        repr=False,
        description="the whole token from @BotFather: digits, a colon, then letters",
    )
    bot_api_url: str = Field(_TELEGRAM, description="an http(s) address without /bot<token>")
    https_proxy: str | None = Field(None, repr=False, description=_A_PROXY)
    all_proxy: str | None = Field(None, repr=False, description=_A_PROXY)
    redis_url: str | None = Field(
        None,
        pattern=r"^(rediss?(\+sentinel)?|unix)://",
        repr=False,
        description="a URL such as redis://localhost:6379 (rediss:// for TLS), "
        "or unset for a private Redis",
    )
    data_dir: Path = Field(user_data_path("zombie-bot"), description="a folder")
    auto_backup: bool | None = Field(None, description="true or false")
    turn_seconds: float = Field(
        90, gt=0, le=7 * 24 * 3600, description="a number of seconds, up to a week"
    )
    computer_delay_seconds: float = Field(
        2, ge=0, le=3600, description="a number of seconds, from 0 to 3600"
    )
    board_style: Literal["picture", "text"] = Field("picture", description="picture or text")
    public_tables: bool = Field(True, description="on or off")
    privacy_url: str | None = Field(None, description=_A_LINK)
    support_url: str | None = Field(None, description=_A_LINK)
    rate_overall_per_second: int = Field(30, ge=1, description="a whole number above 0")
    rate_group_per_minute: int = Field(20, ge=1, description="a whole number above 0")
    rate_private_per_second: float = Field(1, ge=0.01, description="a number, 0.01 or more")
    webhook_url: str | None = Field(
        None, description="an https address, such as https://example.org/telegram"
    )
    webhook_secret: str | None = Field(
        None,
        pattern=r"^[A-Za-z0-9_-]{1,256}$",
        repr=False,
        description="up to 256 letters, digits, - and _",
    )
    mini_app_url: str | None = Field(
        None,
        pattern=r"^(?i:https?)://[\w\[][^\s?#@\\]*$",
        description="an https address with no ? or #, such as https://example.org/app, "
        "or an http one on localhost",
    )
    host: str = Field(
        "127.0.0.1", description="an address of this machine, such as 127.0.0.1, with no port"
    )
    port: int | None = Field(None, ge=0, le=65535, description="a number up to 65535")
    metrics_public: bool = Field(False, description="true or false")
    log_format: Literal["text", "json"] | None = Field(None, description="text or json")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error"
    )

    @model_validator(mode="before")
    @classmethod
    def _as_people_type_them(cls, given: dict[str, object]) -> dict[str, object]:
        """One that is left empty is not set."""
        values = {
            name: tidied(name, value) if isinstance(value, str) else value
            for name, value in given.items()
        }
        return {name: value for name, value in values.items() if value != ""}

    @field_validator("bot_api_url", "webhook_url", "https_proxy", "all_proxy")
    @classmethod
    def _is_web_address(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url is None:
            return None
        is_proxy = info.field_name in ("https_proxy", "all_proxy")
        if is_proxy and "://" not in url:
            url = f"http://{url}"
        parts = urlsplit(url)
        schemes = ("http", "https", *(_SOCKS_SCHEMES if is_proxy else ()))
        if parts.scheme not in schemes or parts.port == 0 or re.search(r"\s", url):
            raise ValueError
        if is_proxy and "@" in parts.path + parts.query + parts.fragment:
            raise ValueError  # a / ? or # cuts its password short, and the rest would be logged
        cls._is_host(parts.hostname or "")
        if info.field_name != "bot_api_url":
            return url
        if _METHODS_PATH.search(parts.path):
            raise ValueError
        return url.rstrip("/")

    @field_validator("mini_app_url")
    @classmethod
    def _is_address_of_the_app(cls, url: str | None, info: ValidationInfo) -> str | None:
        """As a browser spells it, without the last slash."""
        if url is None:
            return None
        parts = HttpUrl(url)
        host, path = (parts.host or "").strip("[]"), (parts.path or "").rstrip("/")
        cls._is_host(host)
        if parts.port == 0 or (parts.scheme == "http" and not is_loopback(host)):
            raise ValueError
        if host in _TELEGRAMS_LINKS:
            raise _Because("It is your own server's address, and not a link to Telegram.")
        if not _PLAIN_PATH.fullmatch(path):
            raise _Because("Its path may have Latin letters, digits, - and _ between slashes.")
        if path.lower().split("/")[1:2] in (["healthz"], ["metrics"]):
            raise _Because("The paths /healthz and /metrics are taken.")
        webhook = info.data.get("webhook_url")
        if webhook and unquote(urlsplit(webhook).path).rstrip("/") in (path, f"{path}/socket"):
            raise _Because("WEBHOOK_URL has the same path: give each its own.")
        return str(parts).rstrip("/")

    @field_validator("privacy_url", "support_url")
    @classmethod
    def _is_link(cls, url: str | None) -> str | None:
        """Telegram would refuse all of /help for a button whose link it does not take."""
        if url is None:
            return None
        url = re.sub("^@", "t.me/", url)
        parts = HttpUrl(url if "://" in url else f"https://{url}")
        if parts.username or "." not in (parts.host or "").strip(".") or re.search(r"\s", url):
            raise ValueError
        return str(parts)

    @field_validator("host")
    @classmethod
    def _is_host(cls, host: str) -> str:
        if not _HOST_NAME.fullmatch(host):
            ip_address(host)
        return host

    @field_validator("data_dir")
    @classmethod
    def _in_full(cls, folder: Path) -> Path:
        try:
            return folder.expanduser().resolve()
        except RuntimeError:  # an unknown ~user, or a loop of links
            raise ValueError from None

    @property
    def token(self) -> str:
        if not self.bot_token:
            raise CannotRun(f"BOT_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
        return self.bot_token

    @property
    def bot_id(self) -> int:
        return int(self.token.partition(":")[0])

    @property
    def keeps_backup(self) -> bool:
        return not self.redis_url if self.auto_backup is None else self.auto_backup

    @property
    def listening_port(self) -> int | None:
        """None if the bot has nothing to serve."""
        if self.port is None and (self.webhook_url or self.mini_app_url):
            return DEFAULT_PORT
        return self.port

    @property
    def solo_delay_seconds(self) -> float:
        """The default pause is for people who watch. Someone alone gets it only if it is set."""
        is_set = "computer_delay_seconds" in self.model_fields_set
        return self.computer_delay_seconds if is_set else 0

    @property
    def webhook(self) -> tuple[str, str] | None:
        """Its URL and secret."""
        if not self.webhook_url:
            return None
        if not self.webhook_secret:
            raise CannotRun(
                "WEBHOOK_URL needs WEBHOOK_SECRET, or anyone could send updates. "
                "Set it to a long random word, such as the output of `openssl rand -hex 32`."
            )
        return self.webhook_url, self.webhook_secret

    @property
    def mini_app(self) -> str | None:
        """Its URL. Telegram would refuse every turn for a 🎮 that leads to an http one."""
        url = self.mini_app_url
        if url and url.startswith("http:") and self.bot_api_url == _TELEGRAM:
            raise CannotRun(
                "Telegram opens only an https MINI_APP_URL. Put Caddy or a tunnel in front of the "
                "bot and give its address, or try the Mini App with `zombie-bot playground`."
            )
        return url

    @property
    def proxy(self) -> str | None:
        api = urlsplit(self.bot_api_url)
        if api.scheme == "https":
            proxy = self.https_proxy or self.all_proxy
        else:  # a Bot API server of one's own, or the playground's
            proxy = None if is_loopback(api.hostname or "") else self.all_proxy
        return proxy if proxy and not proxy_bypass(api.netloc) else None


_NUMBERS = {name for name, f in Settings.model_fields.items() if f.annotation in (int, float)}


def load_settings(env_file: Path = Path(".env"), **overrides: Any) -> Settings:
    """The environment wins over the file, and `overrides` over both."""
    variables = environment()
    in_environment = {name.lower(): value for name, value in variables.items()}
    wanted = Settings.model_fields.keys() - in_environment.keys() - overrides.keys()
    lines = {
        line.name.lower(): line
        for line in read_lines(env_file, variables)
        if line.name.lower() in wanted and (line.value.strip() or line.unset)
    }
    written = {name: line.value for name, line in lines.items()} | in_environment
    given: dict[str, Any] = {name: written.get(name, "") for name in Settings.model_fields}
    given["data_dir"] = _folder(given["data_dir"])
    for name, line in lines.items():
        if name == "data_dir" and "${" in line.written and not given["redis_url"]:
            _check_no_games_are_left_behind(line, given["data_dir"])
        if line.unset:
            # What is no name may be a piece of a password.
            unset = line.unset[0] if line.unset[0].isidentifier() else "…"
            raise CannotRun(
                f"Line {line.number} of {env_file}: {line.name} needs ${{{unset}}}, which is unset "
                "or empty. Set it in the environment or on a line above. "
                "In a password, write $ as %24."
            )
    try:
        return Settings(**(given | overrides))
    except ValidationError as error:
        name, value = str(error.errors()[0]["loc"][0]), error.errors()[0]["input"]
        # The value is not quoted: a secret may have landed in any setting.
        problem = (
            f"{name.upper()} is not valid. It must be {Settings.model_fields[name].description}."
        )
        if name in _NUMBERS and _THOUSANDS.fullmatch(str(value)):
            problem += " A comma before three digits can mean two things: write 1500 or 1.5."
        if isinstance(cause := error.errors()[0].get("ctx", {}).get("error"), _Because):
            problem += f" {cause}"
        raise CannotRun(problem) from None


def environment() -> dict[str, str]:
    """The variables that are not empty, read as UTF-8 like `.env`, whatever the locale."""
    return {
        name: os.fsencode(value).decode("utf-8", "surrogateescape")
        for name, value in os.environ.items()
        if value.strip()
    }


def tidied(name: str, typed: str) -> str:
    """A setting's value without what copying and habit add to it."""
    text = INVISIBLE.sub("", typed).strip().strip(_QUOTES).strip()
    if name != "data_dir" and (inside := _BRACKETED.fullmatch(text)):
        text = inside[1].strip().strip(_QUOTES)
    if name in _NUMBERS and not _THOUSANDS.fullmatch(text):
        return text.replace(",", ".")
    return text.lower() if name in ("board_style", "log_format", "log_level") else text


def _check_no_games_are_left_behind(line: Line, meant: Path | str) -> None:
    """Earlier releases did not expand `${NAME}`, and made a folder of that very name."""
    if not (old := _games_in(_folder(line.written))):
        return
    if line.unset or not meant:
        fix = "Move them to a folder with no $ in its name, and set DATA_DIR to that."
    elif new := _games_in(meant):
        fix = f"There are others in {new}. Put those that you want there, and move the rest away."
    else:
        target = shlex.quote(os.path.expanduser(meant))  # noqa: PTH111
        fix = f"Move them: `mkdir -p {target} && mv {shlex.quote(str(old))} {target}`."
    raise CannotRun(f"Games are stored in {old}, from when DATA_DIR was not expanded. {fix}")


def _folder(typed: str) -> Path | str:
    """It has the bytes that were written, so every locale finds the same one."""
    raw = tidied("data_dir", typed).encode("utf-8", "surrogateescape")
    # Earlier releases spelled it in the locale's encoding, and games may be stored there.
    earlier = raw.decode("utf-8", "replace")
    return Path(earlier if _games_in(earlier) else os.fsdecode(raw)) if raw else ""


def _games_in(data_dir: Path | str) -> Path | None:
    """Unlike pathlib's, these calls take an unknown ~user and a folder that is closed to us."""
    folder = os.path.expanduser(f"{data_dir}/redis")  # noqa: PTH111
    return Path(folder).absolute() if os.path.isdir(folder) else None  # noqa: PTH112


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
