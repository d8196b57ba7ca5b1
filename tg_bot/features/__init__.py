"""Each folder here is something that could be left out. No layer below imports one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tg_bot.actions.panels import EpilogueMaker, InlineSource, PanelAction
from tg_bot.chat.commands import Command
from tg_bot.chat.request import Handler
from tg_bot.mini_app.gateway import WatchCheck
from tg_bot.service.context import Listener, Reaction, TimerHandler


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    """All that `app.py` takes from one."""

    commands: Sequence[Command] = ()
    actions: dict[str, PanelAction] = field(default_factory=dict)  # of a private chat and of a page
    # The buttons that each side answers in its own way.
    on_page: dict[str, PanelAction] = field(default_factory=dict)
    in_group: dict[str, Handler] = field(default_factory=dict)
    in_private: dict[str, Handler] = field(default_factory=dict)
    inline: dict[str, Handler] = field(default_factory=dict)
    inline_sources: Sequence[InlineSource] = ()
    timers: dict[str, TimerHandler] = field(default_factory=dict)
    reactions: Sequence[Reaction] = ()
    listeners: Sequence[Listener] = ()
    epilogues: Sequence[EpilogueMaker] = ()
    watch_checks: Sequence[WatchCheck] = ()
