"""Every screen ends up showing what is stored."""

from collections import defaultdict

from core.lobby import Presence, lobby_view, match_view
from tests.chaos.checks.crowds import BRACKET, last_brackets
from tests.chaos.checks.evidence import ENGLISH, TURN_ACTIONS, game_of
from tests.support.driver import CHOICES, buttons
from tests.support.wire import Action, read_press
from tg_bot.content import Links
from tg_bot.playground.markup import parse_html
from tg_bot.screens.board import board
from tg_bot.screens.events import tell
from tg_bot.screens.lobby import lobby_screen
from tg_bot.screens.lobby_buttons import Reader

MOVE_HEADINGS = ("✅", "⌛")


def turns_end_as_stored(evidence):
    """A turn's message loses its cards, and until it is cleared away tells the recorded move."""
    copies = defaultdict(list)
    for message in evidence.seen:
        if buttons(message, *CHOICES) and not message.deleted:
            yield f"still has its cards: {message}"
        if press := _first(evidence.presses_on(message), TURN_ACTIONS):
            copies[game_of(press), press.turn].append(message)
    for (game_id, turn), messages in copies.items():
        sound = [message for message in messages if not evidence.is_from_lost_time(message)]
        if not sound:
            continue
        history = evidence.games[game_id]
        player, _, (played, *_) = history.turns[turn]
        line = tell(played, history.names, ENGLISH, played.seat)
        told = [m for m in sound if m.text.startswith(MOVE_HEADINGS)]
        is_wrong = any(line not in m.text.splitlines() or m.chat.id != player.id for m in told)
        is_kept = sound == messages and not any(message.deleted for message in messages)
        is_untold = not told and is_kept and not any(map(evidence.was_set_back, sound))
        if is_untold and _may_be_lost_copies(evidence, sound, (game_id, turn)):
            continue
        if is_wrong or is_untold:
            yield f"game {game_id}, turn {turn} was {line!r}, and its player sees {messages}"


def group_ends_as_stored(evidence):
    """Boards show the end and the rest is tidied away, but for copies that the bot lost."""
    party, strays = evidence.party, []
    for message in party.group.messages:
        if not message.from_bot or evidence.is_from_lost_time(message):
            continue
        presses = evidence.presses_on(message)
        if press := _first(presses, {Action.HAND}):
            is_stale = message.text != _final_board(evidence.games[game_of(press)], message)
        elif _first(presses, {Action.LEAVE, Action.BELL}):  # an empty lobby has no 🚪
            is_stale = not evidence.lobby.is_open or message.text != _lobby(evidence.lobby, message)
        elif _first(presses, {Action.SETTINGS_DONE, Action.SETTINGS_BACK}):
            is_stale = not evidence.lobby.is_open
        elif _first(presses, {Action.CLOSE_MENU}):
            is_stale = True
        elif message.text.startswith(BRACKET):
            is_stale = message.text not in last_brackets(evidence)
        else:
            is_stale = message.text.startswith("⏰")
        if is_stale and evidence.was_set_back(message):
            continue
        if is_stale and len({version.text for version in evidence.seen[message]}) > 1:
            edits = [(round(one.at, 1), one.text[-60:]) for one in evidence.seen[message][-3:]]
            thaws = [round(at, 1) for at in evidence.journal.thaws]
            yield f"was left behind: {message}, after the edits {edits} and the thaws {thaws}"
        elif is_stale:
            strays.append(message)
    evidence.journal.counts["stray copies in groups"] += len(strays)
    if len(strays) > evidence.dropped_sends[party.group.id] + evidence.crashes:
        yield f"has more stray copies than there were faults: {strays}"


def private_chats_end_tidy(evidence):
    """No deal or turn outlasts its game, but for copies that the bot lost."""
    party, journal = evidence.party, evidence.journal
    if evidence.met_a_failover:
        return  # the new master may never have heard of some
    for chat in (person.chat for person in party.people):
        left = [
            m
            for m in chat.messages
            if _first(evidence.presses_on(m), {Action.BOARD, *TURN_ACTIONS})
        ]
        journal.counts["stray copies in private"] += len(left)
        if len(left) > evidence.dropped_sends[chat.id] + evidence.crashes:
            yield f"has more spent turns than there were faults: {left}"


def everyone_is_told_the_winner(evidence):
    party = evidence.party
    for game_id, history in evidence.games.items():
        match = history.lobby.match
        if not match.game.outcome:
            continue
        line = tell(history.steps[-1][1][-1], history.names, ENGLISH)
        present = {s.player.id for s in match.seats if s.presence in (Presence.HERE, Presence.AWAY)}
        on_a_page = {
            person
            for _, person, view in evidence.showings
            if view.game == match.game and view.headline == line
        }
        for chat in (party.group, *(p.chat for p in party.people if p.id in present)):
            endings = [
                message
                for message in chat.messages
                if any(game_of(read_press(one.data)) == game_id for one in buttons(message, "🔁"))
            ]
            wrong = [m for m in endings if line not in m.text]
            is_untold = wrong == endings and chat.person not in on_a_page
            if is_untold or not all(map(evidence.is_from_lost_time, wrong)):
                yield f"game {game_id} ended with {line!r}, and {chat} shows {endings}"


def _may_be_lost_copies(evidence, messages, turn):
    """A turn that a page has taken over is not sent again, so a lost copy may be its only one."""
    chat, sent = messages[0].chat, [evidence.seen[message][0].at for message in messages]
    met_a_fault = evidence.dropped_sends[chat.id] >= len(messages) or all(
        evidence.journal.crashes_between(at, at) or evidence.journal.follows_a_thaw(at)
        for at in sent
    )
    return met_a_fault and any(
        person is chat.person and view.turn == turn for _, person, view in evidence.showings
    )


def _first(presses, actions):
    return next((press for press in presses if press.action in actions), None)


def _final_board(history, message):
    bot, seen = Links(message.sender.username), match_view(history.lobby)
    return parse_html(board(seen, bot, ENGLISH, True, bool(message.photo)).screen.html).text


def _lobby(lobby, message):
    shown = lobby_screen(lobby_view(lobby), Links(message.sender.username), Reader(), ENGLISH)
    return parse_html(shown.html).text
