"""The end of a game: who won and how, what stood out, and the whole log."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.lobby import Ending, MatchView, Presence
from core.results.highlights import Feat, Highlight, highlights
from core.results.statistics import Achievement
from core.results.story import Story
from tg_bot.content import Attachment, Drawn
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.achievements import achievement_name
from tg_bot.screens.board import nameplates
from tg_bot.screens.buttons import Action
from tg_bot.screens.events import tell, tell_victory
from tg_bot.screens.layout import Line, bold, dotted, screen
from tg_bot.screens.names import title_of
from tg_bot.screens.pictures import draw_winner
from tg_bot.screens.tables import seat_names

MAX_CAPTION = 1024


def ending(
    match: MatchView,
    story: Story,
    earned: Sequence[tuple[int, Achievement]],
    t: Language,
    in_group: bool,
    as_picture: bool,
    reader: int | None = None,
) -> Drawn:
    """`reader` is the seat of the player whose own copy this is."""
    lobby, outcome, names = match.lobby, match.game.outcome, seat_names(match, t)
    message = screen(
        not in_group and title_of(lobby, t),
        [bold(_headline(match, names, t)), _explanation(match, t)],
        [_highlight(highlight, names, t) for highlight in highlights(story)],
        _achievements(earned, names, t),
        reader is not None and _own_seat(match, reader, t),
        rows=[
            [
                controls.press(lobby, Action.REMATCH).button("🔁 " + t("Rematch"), "primary"),
                controls.press(lobby, Action.LOG).button("📜 " + t("Game log")),
            ]
        ],
    )
    if not outcome or not as_picture or len(message.html) > MAX_CAPTION:
        return Drawn(message)
    render = partial(draw_winner, match.game, nameplates(match, t), t)
    return Drawn(message, Attachment(render))


def game_log(match: MatchView, story: Story, t: Language) -> Drawn:
    """A text file, since a long game would fill many messages."""
    lobby = match.lobby
    # The byte order mark makes phones' viewers read the file as UTF-8.
    text = "\n".join(_log_lines(story, seat_names(match, t), t)).encode("utf-8-sig")
    caption = dotted("📜 " + t("Game log"), title_of(lobby, t))
    file = Attachment(lambda: text, file_name=f"game-{lobby.games}.txt")
    return Drawn(screen(caption), file)


def _log_lines(story: Story, names: Sequence[str], t: Language) -> Iterator[str]:
    yield from (f"{number}. {name}" for number, name in enumerate(names, 1))
    current = 0
    for chapter in story.chapters:
        if chapter.round != current:
            current = chapter.round
            yield "\n" + t("Round {n}", n=current)
        yield from (tell(event, names, t) for event in chapter.events)
    yield ""


def _headline(match: MatchView, names: Sequence[str], t: Language) -> str:
    if outcome := match.game.outcome:
        return "🏆 " + tell_victory(outcome.victory, names[outcome.winner], t)
    match match.ending:
        case Ending.DESERTED:
            return "🏁 " + t("Everyone has left, so the game ends with no winner.")
        case Ending.EXPIRED:
            return "🏁 " + t("Nobody has played for 30 days, so the game ends with no winner.")
    return "🏁 " + t("The game is stopped, with no winner.")


def _explanation(match: MatchView, t: Language) -> Line:
    outcome = match.game.outcome
    if outcome and match.seats[outcome.winner].is_on_autopilot:
        return "💤 " + t("Autopilot played that seat, so the win counts for nobody.")
    if match.ending is not Ending.STOPPED or match.lobby.solo:
        return None
    if match.end_poll.votes >= match.end_poll.needed:
        return t("A majority of the players voted for that.")
    return t("The host or an admin decided so.")


def _own_seat(match: MatchView, seat: int, t: Language) -> Line:
    if match.seats[seat].presence is not Presence.AWAY or match.lobby.solo:
        return None
    return "💤 " + t("You were away, so your seat is free again. Tap 🔁 to take it back.")


def _highlight(highlight: Highlight, names: Sequence[str], t: Language) -> str:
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
        case Feat.LENGTH:
            return "⏱ " + t.plural("It takes {n} move.", "It takes {n} moves.", n)


def _achievements(
    earned: Sequence[tuple[int, Achievement]], names: Sequence[str], t: Language
) -> Iterator[Line]:
    for achievement in Achievement:
        if owners := [names[seat] for seat, feat in earned if feat is achievement]:
            yield f"🏅 {achievement_name(achievement, t)}: {', '.join(owners)}"
