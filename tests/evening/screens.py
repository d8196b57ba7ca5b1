"""Every live message is what the state would draw, and no other offers what is no longer there."""

import re
from functools import lru_cache

from core.lobby import Presence, Stage, match_view
from tests.chaos.checks.secrecy import A_CARD
from tests.support.wire import Action, read_press
from tg_bot.actions.buttons import CHOSEN
from tg_bot.actions.settings import USUAL
from tg_bot.chat.announce.destinations import chat_of, group, private
from tg_bot.chat.announce.live import live_messages
from tg_bot.chat.announce.turns import outgoing_game
from tg_bot.chat.rendering import render_cards
from tg_bot.content import DeferredRender
from tg_bot.features.inline.screens import screen_of
from tg_bot.features.public import panels as public_panels
from tg_bot.playground.markup import parse_html
from tg_bot.screens.board import board
from tg_bot.screens.bracket import bracket
from tg_bot.screens.turn import Look
from tg_bot.store.windows import Pane

# All that a spent turn, a notice, an ending or a reply may offer.
ALWAYS_TRUE = {
    *(Action.BOARD, Action.REMATCH, Action.LOG, Action.NEW_GAME, Action.JOIN, Action.RULES),
    *(Action.BELL, Action.BELL_OFF, Action.STANDING_BELL, Action.SOLO, Action.FRIENDS),
    *(Action.LANGUAGE, Action.FORGET, Action.KEEP_ME, Action.TURN_STYLE),
    *(Action.DEAL_AGAIN, Action.SET_UP_AGAIN, Action.DAILY, Action.PLAY_DAILY, Action.PAR_LINE),
    *(Action.REMIND, Action.LADDER, Action.CLIMB, Action.TURNING_POINT, Action.ASK_TO_FORGET),
    *(Action.ANYONE, Action.WEEK),
}
LIVE_OPENINGS = ("⏰", "💤 Autopilot is playing", "⏸", "🃏 Your hand", "Still joining", "🧍", "⋯")

# An app redraws these words by itself, so they need only be right when they are sent.
COUNTDOWN = re.compile("<tg-time.*?</tg-time>")


_drawn = {}  # by lobby, since a step leaves most of them as they were
_press = lru_cache(maxsize=10_000)(read_press)


def lies(scenes, chats, slots, fleeting, links, text_readers, live):
    """`slots` has each chat's message ids by slot, and `fleeting` the replies that will go.

    It adds the live messages to `live`.
    """
    for scene in scenes.values():
        given, id = (scene, links, text_readers), scene.lobby.id
        if id not in _drawn or _drawn[id][0] != given:
            _drawn[id] = given, list(_what_the_state_would_draw(*given))
        for chat, slot, screen, is_due in _drawn[id][1]:
            message = chats[chat].live.get(slots[chat].get(slot))
            live.add(message)
            if message is None and is_due:
                yield f"{chats[chat]} lacks {slot}"
            elif message and _as_seen(message) != _as_drawn(screen):
                yield f"{message} should be {_as_drawn(screen)}"
        yield from _unasked_voters(scene.lobby, chats)
    for chat in chats.values():
        for message in (m for m in chat.messages if m.from_bot and m not in fleeting):
            presses = [_press(button.data) for button in message.buttons if button.data]
            offers = [press for press in presses if press.action not in ALWAYS_TRUE]
            is_history = message not in live and not any(p.choice == CHOSEN for p in presses)
            is_a_running_cup = message.text.startswith("🏆") and "· playing" in message.text
            is_alive = offers or message.text.startswith(LIVE_OPENINGS) or is_a_running_cup
            if (is_history and is_alive) or (
                chat.id < 0 and not is_history and message not in live
            ):
                yield f"was left behind: {message}"
            elif not all(_is_true(press, chat, scenes) for press in offers):
                yield f"offers what is not there: {message}"


def inline_lies(lobbies, messages, links):
    """Of those that the bot knows of, by their ids. Between games they keep the last ending."""
    for lobby in lobbies:
        for message in (messages[one.id] for one in lobby.inline_messages):
            is_an_ending = message.buttons and message.buttons[0].text.startswith("🔁")
            is_history = is_an_ending and not (lobby.is_in_use or lobby.side_games)
            drawn = _as_drawn(screen_of(lobby, links))
            if _as_seen(message) != drawn and not is_history:
                yield f"{message} should be {drawn}"
    for message in messages.values():
        if A_CARD.search(message.text):
            yield f"names a card: {message}"


def wait_messages(strangers, chats, slots):
    """Whoever waits in chat for a public table has one. With None, it is missing."""
    tickets = (one.ticket for one in strangers.values())
    people = (ticket.person for ticket in tickets if ticket and not ticket.in_app)
    return [chats[id].live.get(slots[id].get(public_panels.SLOT)) for id in people]


def real_names(lobbies, shown, people):
    """In what is stored of a public table, or in any message that is about one."""
    public = [one for one in lobbies if one.is_public]
    names = re.compile(rf"\b({'|'.join(one.first_name for one in people)})\b")
    yield from (f"a public table holds a name: {one}" for one in public if names.search(repr(one)))
    for message in shown:
        text = f"{message.html} {message.buttons}"
        is_of_a_table = any(f":{one.id}:" in text and CHOSEN not in text for one in public)
        if (is_of_a_table or "🌍" in message.text or "⭐" in message.text[:1]) and (
            names.search(text) or any(str(one.id) in text for one in people)
        ):
            yield f"gives a stranger away: {message}"


def _what_the_state_would_draw(scene, links, text_readers):
    lobby = scene.lobby

    def content_of(outgoing):
        if not isinstance(outgoing.content, DeferredRender):
            return outgoing.content
        as_text = outgoing.chat in text_readers
        return render_cards(outgoing.content, lobby, lobby.touched, Look(not as_text)).screen

    opened = {(chat_of(window, lobby).chat, window.pane.purpose) for window in scene.windows}
    for key, live in live_messages(scene, links).items():
        outgoing = live.outgoing(lobby)
        yield outgoing.chat, outgoing.slot, content_of(outgoing), live.unasked or key in opened
    if outgoing := outgoing_game(lobby):
        yield outgoing.chat, outgoing.slot, content_of(outgoing), True
    if cup := lobby.cup:
        people = (one.player for one in cup.entrants if one.player.is_person and not one.is_gone)
        for to in [group(lobby)] if lobby.place else map(private, people):
            yield to.chat, f"{lobby.id}:cup:{cup.number}", bracket(cup, to.t), True
    if not lobby.match:
        return
    boards = [(chat_of(w, lobby), "board") for w in scene.windows if w.pane is Pane.BOARD]
    for to, purpose in boards + [(group(lobby), f"board:{lobby.games}")] * bool(lobby.place):
        as_picture = lobby.settings.pictures and to.chat not in text_readers
        drawn = board(match_view(lobby), links, to.t, to.chat < 0, as_picture)
        yield to.chat, f"{lobby.id}:{purpose}", to.offer(drawn.screen, lobby), True


def _as_seen(message):
    return _words(message.html), [
        (button.text, button.data or button.inline_query or button.url)
        for button in message.buttons
    ]


def _as_drawn(screen):
    buttons = [(b.text, b.data or b.inline_query or b.url) for row in screen.keyboard for b in row]
    return _words(screen.html), buttons


@lru_cache(maxsize=1000)
def _words(html):
    return parse_html(COUNTDOWN.sub("", html)).text


def _unasked_voters(lobby, chats):
    match = lobby.match
    for number, seat in enumerate(match.seats if match and match.end_votes else ()):
        if seat.is_attended and number not in match.end_votes:
            data = [b.data for m in chats[seat.player.id].messages for b in m.buttons]
            if f"end:{lobby.id}:{lobby.games}:0:" not in data:
                yield f"{seat.player.name} has not been asked to vote"


def _is_true(press, chat, scenes):
    """Worked out without `announce`, which the rest of this file takes on trust."""
    if press.lobby not in scenes:
        return False
    lobby = scenes[press.lobby].lobby
    match = lobby.match
    match press.action:
        case Action.CARD | Action.MOVE | Action.BACK:
            is_now = match and (lobby.games, match.turn_number) == (press.game, press.turn)
            return is_now and match.on_turn.player.id == chat.id and not match.pause
        case Action.COME_BACK:
            return match and any(seat.presence is Presence.AWAY for seat in match.seats)
        case Action.PAUSE | Action.RESUME:
            return match and bool(match.pause) == (press.action is Action.RESUME)
        case Action.SKIP_TO_RESULT:
            return match and lobby.solo and match.game.tables[match.seat_of(chat.id)] is None
        case Action.SKIP:
            return match and match.turn.stage is Stage.MENTIONED
        case Action.DUEL | Action.START_WITH_COMPUTER:
            return not match and len(lobby.players) == len(lobby.people) == 2
        case Action.END | Action.ASK_TO_END | Action.HAND | Action.HELICOPTER | Action.GAME_MENU:
            return match and lobby.games == press.game
        case Action.HOUSE_RULE | Action.COUNTDOWN if press.choice.startswith(USUAL):
            return lobby.place
        case Action.SPLIT | Action.SPLIT_ANYWAY | Action.START_ANOTHER:
            return _can_be_dealt(press, lobby)
        case Action.READY:
            return any(lobby.is_unready(one.id) for one in lobby.queue)
        case Action.TAKE_CROWN:
            return not lobby.solo and not (match and match.is_attended_by(lobby.host))
        case Action.KEEP_OUT if lobby.parent:
            return False
        case Action.MORE_TIME:
            return lobby.is_open and lobby.settings.countdown
        case Action.GROUP_SETTINGS | Action.CUSTOM:
            return lobby.place and not lobby.parent
        case Action.START | Action.ADD_COMPUTER | Action.HOUSE_RULE:
            return not match and lobby.games == press.game
        case Action.START_ANYWAY:
            return lobby.newcomers
        case Action.REMOVE | Action.ASK_TO_REMOVE | Action.KEEP_OUT:
            return lobby.member(int(press.choice))
    return lobby.match or not lobby.parent


def _can_be_dealt(press, lobby):
    games, people = (1, 3) if press.action is Action.START_ANOTHER else (2, 8)
    return (
        press.turn == lobby.deals
        and len(lobby.free) >= people
        and lobby.games_running + games <= 7
        and not (lobby.settings.rules.duel or (lobby.cup and press.choice == "cup"))
    )
