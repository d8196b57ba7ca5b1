"""Short messages during a game: what has happened, and the questions put to its players."""

from core.challenges.terms import Daily
from core.events import Played
from core.lobby import LobbyView, MatchView, Player, Presence
from core.results.statistics import given_up
from tg_bot.actions import table
from tg_bot.content import Links, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.app_links import latest_game
from tg_bot.screens.durations import ends_in
from tg_bot.screens.events import helicopter_line, life_as_a_zombie, tell
from tg_bot.screens.layout import Line, bold, dotted, mention, screen, spaced
from tg_bot.screens.names import name_of, name_of_its_game, names_of, title_of
from tg_bot.screens.tables import seat_names


def reminder(match: MatchView, t: Language) -> Screen:
    return screen(dotted("⏰ " + t("It's your turn"), title_of(match.lobby, t), _left(match, t)))


def late(match: MatchView, links: Links, t: Language) -> Screen:
    lobby, seat = match.lobby, match.game.turn
    has_chat = match.seats[seat].player.has_chat
    play = controls.play_in_chat(links.bot, t) if has_chat else latest_game(links, lobby, True, t)
    who = mention(match.seats[seat].player.id, seat_names(match, t)[seat])
    return screen(
        dotted(
            spaced("⏰", t("{name}, everyone is waiting for you", name=who)),
            name_of_its_game(lobby, t),
            _left(match, t),
        ),
        rows=[
            [play if lobby.place and not lobby.is_one_of_several else None],
            [table.SKIP.button(lobby, t, turn=match.game.turns_taken)],
        ],
    )


def you_turned(match: MatchView, move: Played, t: Language) -> Screen:
    return screen(
        [
            dotted(bold("🧟 " + t("You turn into a zombie!")), title_of(match.lobby, t)),
            tell(move, seat_names(match, t), t, move.target),
        ],
        life_as_a_zombie(t),
    )


def someone_turned(match: MatchView, seat: int, t: Language) -> Screen:
    name = bold(seat_names(match, t)[seat])
    survivors = sum(table is not None for table in match.game.tables)
    left = t.plural("{n} survivor is left.", "{n} survivors are left.", survivors)
    return screen(spaced("🧟", t("{name} turns into a zombie!", name=name), left))


def helicopter_circles(t: Language) -> Screen:
    return screen([bold(t("The helicopter is circling!")), helicopter_line(t)])


def on_autopilot(lobby: LobbyView, presence: Presence, t: Language) -> Screen:
    """For the owner of a seat that they no longer play."""
    heading = dotted(bold("💤 " + t("Autopilot is playing for you.")), title_of(lobby, t))
    match presence:
        case Presence.LEFT if lobby.place:
            return screen(heading, t("You have left. To return, tap ✋ on the board in the group."))
        case Presence.LEFT:
            return screen(
                heading, t("You have left the game."), rows=[[table.JOIN.button(lobby, t)]]
            )
        case Presence.REMOVED:
            return screen(heading, t("You have been removed from this game."))
    advice = t("Your seat is kept until the game ends. Tap when you want it back.")
    return screen(heading, advice, rows=[[table.COME_BACK.button(lobby, t)]])


def was_removed(lobby: LobbyView, t: Language) -> Screen:
    """What stays of that notice once the game is over."""
    return screen([bold(title_of(lobby, t)), t("You have been removed from this game.")])


def cannot_reach(player: Player, playing: bool, deleted: bool, t: Language) -> Screen:
    name = bold(name_of(player, t))
    if deleted:
        cause, cure = t("{name}: this account has been deleted.", name=name), None
    else:
        cause = t("{name}, I can't write to you.", name=name)
        cure = (
            t("Unblock me or press Start in our private chat, and you get your cards back.")
            if playing
            else t("Unblock me, then tap ✋ again.")
        )
    result = t("Autopilot plays that seat.") if playing else t("The seat is free again.")
    return screen(spaced("💤", cause, result, cure))


def paused(match: MatchView, t: Language) -> Screen:
    heading = dotted(bold("⏸ " + t("The game is paused")), title_of(match.lobby, t))
    return screen(heading, rows=[[controls.pause_or_resume(match, t)]])


def cut_off(lobby: LobbyView, t: Language) -> Screen:
    playing = lobby.is_playing
    return screen(
        spaced("🔇", t("I can't post in this group: {title}.", title=bold(title_of(lobby, t)))),
        playing and t("The game goes on here, and 📋 shows the board."),
        t("An admin can add me back, let me write, or reopen the topic, and I'll return."),
        bool(lobby.place and lobby.place.topic)
        and t("If the topic is deleted, send /board in another one."),
        rows=[[controls.board(lobby.id, lobby.games, t) if playing else None]],
    )


def lobby_is_lost(in_group: bool, t: Language) -> Screen:
    line = t("Sorry, what I had saved of this game is damaged. Please start a new one.")
    return screen("🩹 " + line, rows=[[controls.new_game(t) if in_group else controls.solo(t)]])


def _left(match: MatchView, t: Language) -> str | None:
    return ends_in(match.countdown, t) if match.countdown else None


def ask_to_end(match: MatchView, t: Language) -> Screen:
    lobby = match.lobby
    return screen(
        dotted(bold(t("End this game with no winner?")), title_of(lobby, t)),
        what_ending_means(match, t),
        rows=[[table.END.button(lobby, t), table.PLAY_ON.button(lobby, t)]],
    )


def ask_for_helicopter(match: MatchView, t: Language) -> Screen:
    return screen(
        dotted(bold(t("Shall we call the helicopter?")), title_of(match.lobby, t)),
        helicopter_line(t),
        rows=[[controls.helicopter(match, t)]],
    )


def what_ending_means(match: MatchView, t: Language) -> list[Line]:
    challenge = match.lobby.challenge
    if isinstance(challenge, Daily):
        return [challenge.counts and t("It counts as a loss, and further tries are only practice.")]
    if match.lobby.solo:
        return [t("It counts as a loss, and ends a winning streak.")]
    names = ", ".join(names_of(given_up(match.seats), t))
    who_decides = t(
        "The host or an admin decides, or else a majority of the players: {votes} of {needed}.",
        votes=match.end_poll.votes,
        needed=match.end_poll.needed,
    )
    return [names and t("It counts as a loss for: {names}.", names=names), who_decides]
