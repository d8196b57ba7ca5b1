"""Today's deal: its card, a result and its sharing, a group's ranking, and the line to par."""

from collections.abc import Sequence
from itertools import groupby

from core.challenges.progress import DailyView, Score, Verdict, end_of, score_of
from core.challenges.terms import PLAYER, Daily
from core.events import Played
from core.lobby import MatchView, Player
from core.results.story import Story
from tg_bot.actions.buttons import Open, Press, inline_query, link_to_share, share_link
from tg_bot.actions.panels import Epilogue, Panel
from tg_bot.content import Button, InlineResult, Links, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.durations import date_and_time, date_of
from tg_bot.screens.events import tell
from tg_bot.screens.house_rules import streak_line, terms_lines
from tg_bot.screens.layout import Line, Row, bold, dotted, italic, places, screen, spaced
from tg_bot.screens.names import names_of
from tg_bot.screens.tables import seat_names

MOST_SQUARES = 15
PLAY, PAR, REMIND = "daily!", "par", "remind"  # a day stands in place of the game's number
ON, OFF = "on", "off"  # the choices of `REMIND`
ADD_RESULT = "add"  # a choice of `Open.DAILY` in a group


def card(seen: DailyView, links: Links, t: Language) -> Panel:
    about: list[Line] = ["🔀 " + t("Shuffling the cards. It takes a few seconds…")]
    if seen.par and seen.terms:
        par = "⛳ " + t.plural(
            "Par is {n} round: the quickest win that I found.",
            "Par is {n} rounds: the quickest win that I found.",
            seen.par,
        )
        about = [par, *terms_lines(seen.terms, t)]
    message = screen(
        bold(_title(seen.day, t)),
        t("Everybody gets the same cards and rivals. Win in as few rounds as you can."),
        about,
        _how_it_stands(seen, t),
        _next_deal(seen.day, t),
        rows=[
            _ways_on(seen, links, t),
            *([Press(PAR, game=day).button(way_to_par(day, t))] for day in seen.open_lines),
            [_reminder_switch(seen.is_reminded, t)],
        ],
    )
    return Panel(Open.DAILY, message, is_pending=not seen.par, offers_app=True)


def _next_deal(day: int, t: Language) -> str:
    return "⏰ " + t("The next deal: {time}", time=date_and_time(end_of(day), t))


def _title(day: int, t: Language) -> str:
    return f"{controls.daily(t).text} · {date_of(day, t)}"


def _how_it_stands(seen: DailyView, t: Language) -> list[Line]:
    running = seen.under_way
    if seen.verdict:  # with no par while that is searched for again
        beaten = _so_far(seen.verdict.beaten, t)
        return _verdict_lines(seen.verdict, seen.par, beaten, t) if seen.par else []
    if seen.has_tried and not (seen.verdict or (running and running.counts)):
        status = t("You tried this deal before /forgetme, so any other try at it is practice.")
    elif running and running.day != seen.day:
        status = t(
            "First finish your try of {date}. It still counts.", date=date_of(running.day, t)
        )
    elif running:
        status = t("Your try is under way.")
    else:
        status = _first_try_counts(t)
    return [status, streak_line(seen.streak, t)]


def _first_try_counts(t: Language) -> str:
    return t("Your first try counts, and giving up is a loss. Later ones are practice.")


def _ways_on(seen: DailyView, links: Links, t: Language) -> Row:
    shared = (
        share(seen.day, seen.par, seen.verdict, links, t) if seen.verdict and seen.par else None
    )
    if seen.under_way:
        return [_play(seen.under_way.day).button("▶️ " + t("Play on"), "success"), shared]
    if seen.has_tried:
        return [shared, _practise(seen.day, t)]
    return [_play(seen.day).button("▶️ " + t("Play"), "success") if seen.par else None]


def _play(day: int) -> Press:
    return Press(PLAY, game=day)


def _practise(day: int, t: Language) -> Button:
    return _play(day).button("🔁 " + t("Practise"))


def way_to_par(day: int, t: Language) -> str:
    return "💡 " + t("The way to par") + f" · {date_of(day, t)}"


def _reminder_switch(is_on: bool, t: Language) -> Button:
    if is_on:
        return Press(REMIND, choice=OFF).button("🔕 " + t("Stop reminding me"))
    return Press(REMIND, choice=ON).button("🔔 " + t("Remind me daily at this hour"))


# A result


def epilogue(
    match: MatchView, verdict: Verdict | None, links: Links, t: Language
) -> Epilogue | None:
    if not isinstance(deal := match.lobby.challenge, Daily):
        return None
    if not verdict:
        result = _against_par(score_of(match.game), deal.par, t)
        lines = [result, t("That was practice. Only the first try counts.")]
        return Epilogue(lines, [[_practise(deal.day, t)]])
    return Epilogue(
        _verdict_lines(verdict, deal.par, _at_the_finish(verdict.beaten, t), t),
        [[share(deal.day, deal.par, verdict, links, t), _practise(deal.day, t)]],
    )


def _so_far(beaten: int | None, t: Language) -> str:
    if beaten is None:
        return t("Nobody else has finished this deal yet.")
    return t("You beat {n}% of the day's other players so far.", n=beaten)


def _at_the_finish(beaten: int | None, t: Language) -> str:
    """An ending is never edited, so it says what stays true."""
    if beaten is None:
        return t("Nobody else has finished this deal before you.")
    return t("You beat {n}% of those who finished before you.", n=beaten)


def _verdict_lines(verdict: Verdict, par: int, among_others: str, t: Language) -> list[Line]:
    return [
        _against_par(verdict.score, par, t),
        "👥 " + among_others,
        streak_line(verdict.streak, t),
    ]


def _against_par(score: Score, par: int, t: Language) -> str:
    if not score.won:
        return bold("⛳ " + t("No win this time. Par is {par}.", par=par))
    won = t.plural("You win in {n} round.", "You win in {n} rounds.", score.rounds)
    if score.rounds == par:
        return bold(f"⛳ {won} " + t("That is par!"))
    if score.rounds < par:
        return bold(f"⛳ {won} " + t("That beats par, which is {par}!", par=par))
    return bold(f"⛳ {won} " + t("Par is {par}.", par=par))


def share(day: int, par: int, verdict: Verdict, links: Links, t: Language) -> Button:
    text, press = "\n".join(_squares(day, par, verdict, t)), Press(Open.DAILY)
    link = share_link(url=link_to_share(links, press), text=text)
    query = inline_query(links, press)
    return Button("📤 " + t("Share"), url=link, style="primary", inline_query=query)


def inline_result(day: int, par: int, verdict: Verdict, links: Links, t: Language) -> InlineResult:
    lines, link = _squares(day, par, verdict, t), link_to_share(links, Press(Open.DAILY))
    message = screen(lines, rows=[[Button("📅 " + t("Play today's deal"), url=link)]])
    return InlineResult(Open.DAILY, _title(day, t), " ".join(lines[1:]), message)


def _squares(day: int, par: int, verdict: Verdict, t: Language) -> list[str]:
    """One a round, green up to par. They tell of no card and no move.

    What is sent stays as it is, so they have no figure that later results would change.
    """
    score = verdict.score
    squares = ["🟩" if n < par else "🟨" for n in range(min(score.rounds, MOST_SQUARES))]
    return [
        "🧟 " + t("Zombie!") + f" 📅 {date_of(day, t)}",
        "".join(squares) + "🏆" if score.won else "⬛" * len(squares) + "🧟",
        f"⛳ {score.rounds if score.won else 'X'}/{par}"
        + (f" 🔥 {verdict.streak}" if verdict.streak else ""),
    ]


# Other messages


def ranking(
    day: int, rows: Sequence[tuple[Player, Score]], most: int, t: Language, can_add: bool = True
) -> Screen:
    names = names_of((player for player, _ in rows), t)
    scores = [score for _, score in rows]
    lines = [
        dotted(spaced(place, name), t.plural("{n} round", "{n} rounds", score.rounds))
        if score.won
        else dotted(spaced("🧟", name), t("no win"))
        for place, name, score in zip(places([s.rank for s in scores]), names, scores, strict=True)
    ]
    play = Press(Open.DAILY).button("📅 " + t("Play today's deal"), "primary")
    add = Press(Open.DAILY, game=day, choice=ADD_RESULT).button("➕ " + t("Add my result"))
    return screen(
        bold(_title(day, t)),
        lines or t("I have no results for this group yet. Everybody gets the same cards."),
        len(rows) >= most and t("Only the best {n} are shown.", n=most),
        can_add
        and t(
            "This list covers only those who have a rating or a seat here, "
            "or have used /daily or these buttons here. Not on it? Tap ➕."
        ),
        _next_deal(day, t),
        rows=[[play], [add if can_add else None]],
    )


def reminder(day: int, streak: int, is_last: bool, t: Language) -> Screen:
    return screen(
        [bold(_title(day, t)), t("New cards are waiting for you."), streak_line(streak, t)],
        _first_try_counts(t),
        is_last and t("You have let a week of these pass, so this one is the last."),
        rows=[[_play(day).button("▶️ " + t("Play"), "success")], [_reminder_switch(True, t)]],
    )


def par_line(day: int, match: MatchView, story: Story, t: Language) -> Screen:
    """The player's own moves stand out."""
    names, rounds = seat_names(match, t), []
    for number, chapters in groupby(story.chapters, key=lambda chapter: chapter.round):
        lines: list[Line] = [italic(t("Round {n}", n=number))]
        for event in (event for chapter in chapters for event in chapter.events):
            words = tell(event, names, t, PLAYER)
            lines.append(
                bold(words) if isinstance(event, Played) and event.seat == PLAYER else words
            )
        rounds.append(lines)
    return screen(bold(way_to_par(day, t)), *rounds, rows=[[controls.daily(t)]])
