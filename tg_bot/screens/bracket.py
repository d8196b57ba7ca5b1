"""A cup's one message: its heats, its final and its champion."""

from core.lobby import Player
from core.lobby.night import Cup, Entrant, GameName, Heat, Round
from tg_bot.content import Screen
from tg_bot.locales import Language
from tg_bot.screens.layout import Line, bold, dotted, italic, listed, screen, spaced
from tg_bot.screens.names import game_name, short_names_of


def bracket(cup: Cup, t: Language) -> Screen:
    everyone = list(dict.fromkeys((*(one.player for one in cup.entrants), *cup.finalists)))
    names = dict(zip(everyone, short_names_of(everyone, t), strict=True))
    return screen(
        bold("🏆 " + t("The cup")),
        *(_heat(heat, names, t) for heat in cup.heats),
        _final(cup, names, t),
    )


def _heat(heat: Heat, names: dict[Player, str], t: Language) -> list[Line]:
    def entry(one: Entrant) -> Line:
        name = names[one.player]
        return spaced("🥇", bold(name)) if one.has_won else name

    has_a_winner = any(one.has_won for one in heat.entrants)
    state = t("playing") if not heat.is_over else not has_a_winner and t("no winner")
    ranked = sorted(heat.entrants, key=lambda one: not one.has_won)
    return [dotted(bold(game_name(heat.name, t)), state), listed(map(entry, ranked))]


def _final(cup: Cup, names: dict[Player, str], t: Language) -> list[Line]:
    heading, finalists = bold(game_name(GameName.FINAL, t)), listed(map(names.get, cup.finalists))
    if cup.round is Round.HEATS:
        rule = t("The winners, filled up to four with those who held the most items.")
        return [heading, italic(rule), finalists and t("So far: {names}", names=finalists)]
    if cup.round is Round.FINAL:
        return [dotted(heading, t("playing")), finalists]
    if not cup.champion:
        return [finalists and heading, finalists, "🏁 " + t("The cup ends with no champion.")]
    champion = next(name for player, name in names.items() if player.id == cup.champion.id)
    return [heading, finalists, bold("🥇 " + t("{name} wins the cup!", name=champion))]
