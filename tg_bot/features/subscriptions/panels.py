"""The promise to write, and the call that takes its place. One for each group."""

from core.lobby import Lobby, Player, lobby_view
from tg_bot.actions.buttons import Press
from tg_bot.actions.table import JOIN
from tg_bot.content import Button, Screen
from tg_bot.locales import Language, language
from tg_bot.screens import controls
from tg_bot.screens.layout import bold, screen, spaced
from tg_bot.screens.names import whose
from tg_bot.store.outgoing import Act, Outgoing

STANDING, OFF = "bell!", "nobell"


def promise(lobby: Lobby, player: Player, every_time: bool) -> Screen:
    seen, t = lobby_view(lobby), language(player.language)
    title = bold(whose(seen, t))
    if every_time:
        line = t("I'll write whenever people gather, twice a day at most: {title}.", title=title)
        buttons = [_stop(lobby, t)]
    else:
        line = t("I'll write once, when the next lobby opens: {title}.", title=title)
        buttons = [
            controls.press(seen, STANDING).button("🔔 " + t("Call me every time")),
            controls.press(seen, OFF).button("🔕 " + t("No need")),
        ]
    return screen(spaced("🔔", line), rows=([button] for button in buttons))


def in_place_of_the_last(chat: int, person: int, message: Screen) -> Outgoing:
    return Outgoing(person, _slot(chat), Act.SHOW, message, repost=True)


def call(chat: int, lobby: Lobby, player: Player, every_time: bool = False) -> Outgoing:
    seen, t = lobby_view(lobby), language(player.language)
    line = t("A game is gathering: {title}.", title=bold(whose(seen, t)))
    again = _stop(lobby, t) if every_time else controls.subscribe(seen, t)
    message = screen(spaced("🔔", line), rows=[[JOIN.button(seen, t)], [again]])
    return Outgoing(player.id, _slot(chat), Act.NOTIFY, message, lobby=lobby.id, repost=True)


def withdrawal(chat: int, person: int) -> Outgoing:
    return Outgoing(person, _slot(chat), Act.REMOVE)


def _stop(lobby: Lobby, t: Language) -> Button:
    return Press(OFF, lobby.id, lobby.games).button("🔕 " + t("Stop calling me"))


def _slot(chat: int) -> str:
    return f"bell:{chat}"
