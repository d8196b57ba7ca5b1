"""The end of a game: who won and how, what stood out, and the whole log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from core import View
from core.events import Turned
from core.lobby import Ending, LobbyView, MatchView, Presence
from core.lobby.night import GameName
from core.results.highlights import Feat, Highlight, highlights
from core.results.ratings import RatingChange
from core.results.statistics import Achievement
from core.results.story import Story, is_won_on_zombies
from core.results.turning_point import TurningPoint
from tg_bot.actions import settings
from tg_bot.actions.buttons import Open
from tg_bot.actions.panels import Epilogue
from tg_bot.actions.table import DEAL_AGAIN, REMATCH
from tg_bot.content import Attachment, Rendered, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls, turning_point
from tg_bot.screens.events import tell, tell_victory
from tg_bot.screens.layout import (
    MAX_CAPTION,
    MAX_TEXT,
    Line,
    Row,
    bold,
    dotted,
    folded,
    italic,
    length,
    screen,
    spaced,
)
from tg_bot.screens.names import achievement_name, name_of_its_game, title_of
from tg_bot.screens.pictures import draw_board, draw_champion, draw_winner
from tg_bot.screens.tables import nameplates, seat_names


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What has been made of a game since it ended."""

    story: Story
    earned: Sequence[tuple[int, Achievement]] = ()  # by seat
    ratings: Sequence[RatingChange] = ()
    epilogue: Epilogue | None = None
    turning_point: TurningPoint | None = None


def ending(
    match: MatchView,
    aftermath: Aftermath,
    t: Language,
    in_group: bool,
    as_picture: bool,
    reader: int | None = None,
) -> Rendered:
    """`reader` is the seat of the player whose own copy this is."""
    game, names = match.game, seat_names(match, t)
    story, epilogue = aftermath.story, aftermath.epilogue

    def message(told: Sequence[Highlight], with_score: bool = True) -> Screen:
        return screen(
            name_of_its_game(match.lobby, t) if in_group else title_of(match.lobby, t),
            [bold(headline(match, names, t)), cup_line(match, names, t), explanation(match, t)],
            _last_move(game, names, reader, t),
            reader is not None and [how_i_did(match, story, reader, t), own_seat(match, reader, t)],
            epilogue.lines if epilogue else None,
            folded(
                with_score and score_lines(match, aftermath.ratings, names, t),
                [highlight_line(highlight, names, t) for highlight in told],
                achievement_lines(aftermath.earned, names, t, reader),
            ),
            rows=_rows(match.lobby, aftermath, t),
        )

    best = highlights(story)
    if game.outcome and as_picture:
        crowns = match.lobby.name is GameName.FINAL and _cup_winner(match) is not None
        is_a_feast = match.seats[game.outcome.winner].is_attended  # no confetti for a computer
        draw = draw_champion if crowns else draw_winner if is_a_feast else draw_board
        picture = Attachment(partial(draw, game, nameplates(match, t), t))
        # The picture is worth more than the highlights.
        for kept in range(len(best), -1, -1):
            if length(caption := message(best[:kept])) <= MAX_CAPTION:
                return Rendered(caption, picture)
    text = message(best)
    return Rendered(text if length(text) <= MAX_TEXT else message((), with_score=False))


def game_log(match: MatchView, story: Story, t: Language) -> Rendered:
    """A text file, since a long game would fill many messages."""
    lobby = match.lobby
    # The byte order mark makes phones' viewers read the file as UTF-8.
    text = "\n".join(_log_lines(story, seat_names(match, t), t)).encode("utf-8-sig")
    caption = dotted("📜 " + t("Game log"), title_of(lobby, t))
    file = Attachment(lambda: text, file_name=f"game-{lobby.games}.txt")
    return Rendered(screen(caption), file)


def _log_lines(story: Story, names: Sequence[str], t: Language) -> Iterator[str]:
    yield from (f"{number}. {name}" for number, name in enumerate(names, 1))
    current = 0
    for chapter in story.chapters:
        if chapter.round != current:
            current = chapter.round
            yield "\n" + t("Round {n}", n=current)
        yield from (tell(event, names, t) for event in chapter.events)
    if tie_break := _tie_break(story.last, t):
        yield tie_break
    yield ""


def headline(match: MatchView, names: Sequence[str], t: Language) -> str:
    if outcome := match.game.outcome:
        return "🏆 " + tell_victory(outcome.victory, names[outcome.winner], t)
    match match.ending:
        case Ending.DESERTED if match.lobby.is_in_cup and any(s.is_played for s in match.seats):
            return "🏁 " + t("The cup cannot wait any longer, so the game ends with no winner.")
        case Ending.DESERTED:
            return "🏁 " + t("Everyone has left, so the game ends with no winner.")
        case Ending.EXPIRED:
            return "🏁 " + t("Nobody has played for 30 days, so the game ends with no winner.")
    return "🏁 " + t("The game is stopped, with no winner.")


def cup_line(match: MatchView, names: Sequence[str], t: Language) -> Line:
    if (seat := _cup_winner(match)) is None:
        return None
    if match.lobby.name is GameName.FINAL:
        return bold("🥇 " + t("{name} wins the cup!", name=names[seat]))
    return "🥇 " + t("{name} goes on to the final.", name=names[seat])


def _cup_winner(match: MatchView) -> int | None:
    """The seat of the person who has won a heat or the final."""
    outcome = match.game.outcome if match.lobby.is_in_cup else None
    return outcome.winner if outcome and match.seats[outcome.winner].is_attended else None


def explanation(match: MatchView, t: Language) -> Line:
    return spaced(_tie_break(match.game, t), _who_ended_it(match, t))


def _tie_break(game: View, t: Language) -> Line:
    return is_won_on_zombies(game) and "🚁 " + t("Items are tied, so fewer zombies decide it.")


def _who_ended_it(match: MatchView, t: Language) -> Line:
    outcome = match.game.outcome
    if outcome and match.seats[outcome.winner].is_on_autopilot:
        return "💤 " + t("Autopilot played that seat, so the win counts for nobody.")
    if match.ending is not Ending.STOPPED or match.lobby.solo:
        return None
    if match.end_poll.votes >= match.end_poll.needed:
        return t("A majority of the players voted for that.")
    return t("The host or an admin decided so.")


def onward_rows(lobby: LobbyView, epilogue: Epilogue | None, t: Language) -> list[Row]:
    """Where there is no rematch among the same people."""
    return [*(epilogue.rows if epilogue else ()), controls.challenges(t) if lobby.solo else ()]


def _rows(lobby: LobbyView, aftermath: Aftermath, t: Language) -> list[Row]:
    log = controls.press(lobby, Open.LOG).button("📜 " + t("Game log"))
    if lobby.is_public:
        return [*onward_rows(lobby, aftermath.epilogue, t), [log]]
    if not lobby.solo:
        return [[REMATCH.button(lobby, t), log]]
    set_up = controls.press(lobby, Open.SOLO_SETTINGS).button(settings.OPEN.label(lobby, t))
    lesson = controls.press(lobby, Open.TURNING_POINT).button(turning_point.label(t))
    return [
        [] if lobby.challenge else [DEAL_AGAIN.button(lobby, t), set_up],
        *onward_rows(lobby, aftermath.epilogue, t),
        [lesson if aftermath.turning_point else None, log],
    ]


def _last_move(game: View, names: Sequence[str], reader: int | None, t: Language) -> list[Line]:
    if not (move := game.last_move):
        return []
    turned = game.tables[move.target] is None and tell(Turned(move.target), names, t, reader)
    return [spaced(italic(t("Last move") + ":"), tell(move, names, t, reader)), turned]


def wins_by_seat(match: MatchView) -> dict[int, int]:
    """Of each person, and each computer that has won here, the most first."""
    wins = [match.score.get(seat.player.id, 0) for seat in match.seats]
    listed = [n for n, seat in enumerate(match.seats) if seat.player.is_person or wins[n]]
    return {seat: wins[seat] for seat in sorted(listed, key=lambda seat: -wins[seat])}


def score_lines(
    match: MatchView, ratings: Sequence[RatingChange], names: Sequence[str], t: Language
) -> list[Line]:
    wins, rated = wins_by_seat(match), {change.seat: change for change in ratings}
    lines = [
        dotted(names[seat], t.plural("{n} win", "{n} wins", count), _rating(rated.get(seat)))
        for seat, count in wins.items()
    ]
    heading = "📊 " + (t("Score and rating") if rated else t("Score"))
    return [bold(heading), *lines] if rated or any(wins.values()) else []


def _rating(change: RatingChange | None) -> Line:
    if not change:
        return None
    gain = change.after - change.before
    return f"{change.after} ({'+' if gain > 0 else '−' if gain else '±'}{abs(gain)})"


def how_i_did(match: MatchView, story: Story, seat: int, t: Language) -> Line:
    game, table = match.game, match.game.tables[seat]
    if game.outcome and game.outcome.winner == seat and not match.seats[seat].is_on_autopilot:
        return "🎉 " + t("The win is yours. Well played!")
    if table is not None:
        counts = {"items": len(table.items), "zombies": len(table.zombies), "goal": game.rules.goal}
        return "🎒 " + t(
            "You finish with {items} of {goal} items and {zombies} of {goal} zombies.", **counts
        )
    lasted = next((one.round for one in story.chapters if Turned(seat) in one.events), None)
    if lasted is None:
        return "🧟 " + t("You finish as a zombie.")
    return "🧟 " + t("You hold out until round {n}, and finish as a zombie.", n=lasted)


def own_seat(match: MatchView, seat: int, t: Language) -> Line:
    if match.seats[seat].presence is not Presence.AWAY or match.lobby.solo or match.lobby.is_public:
        return None
    return "💤 " + t("You were away, so your seat is free again. Tap 🔁 to take it back.")


def highlight_line(highlight: Highlight, names: Sequence[str], t: Language) -> str:
    name, other, n = names[highlight.seat], names[highlight.other], highlight.count
    match highlight.feat:
        case Feat.COMEBACK:
            return "💪 " + t.plural(
                "The comeback: {name} wins after having {n} zombie.",
                "The comeback: {name} wins after having {n} zombies.",
                n,
                name=name,
            )
        case Feat.GIFT:
            return "🎁 " + t("The last item is a gift from a zombie: {name}.", name=other)
        case Feat.FEUD:
            return "⚔️ " + t.plural(
                "The fiercest feud: {name} and {other} trade {n} zombie.",
                "The fiercest feud: {name} and {other} trade {n} zombies.",
                n,
                name=name,
                other=other,
            )
        case Feat.SPOILER:
            return "🛑 " + t.plural(
                "{name} spoils {n} escape.", "{name} spoils {n} escapes.", n, name=name
            )
        case Feat.SO_CLOSE:
            return "😬 " + t("So close: {name} ends one item short.", name=name)
        case Feat.DEFENDER:
            return "🛡 " + t.plural(
                "{name} drives off {n} zombie.", "{name} drives off {n} zombies.", n, name=name
            )
        case Feat.MAGNET:
            return "🧲 " + t.plural(
                "Zombie magnet: {name} gets {n} zombie.",
                "Zombie magnet: {name} gets {n} zombies.",
                n,
                name=name,
            )
        case Feat.UNTOUCHED:
            return "✨ " + t("{name} never meets a single zombie.", name=name)


def achievement_lines(
    earned: Sequence[tuple[int, Achievement]], names: Sequence[str], t: Language, me: int | None
) -> Iterator[Line]:
    """A player is told only of their own."""
    earned = [(seat, feat) for seat, feat in earned if me in (None, seat)]
    for achievement in Achievement:
        if owners := [names[seat] for seat, feat in earned if feat is achievement]:
            yield f"🏅 {achievement_name(achievement, t)}: {', '.join(owners)}"
