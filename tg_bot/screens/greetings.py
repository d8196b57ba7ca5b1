"""How the bot presents itself: greetings, help, and the ways to play."""

from collections.abc import Mapping

from core.game import PRINTED_RULES
from tg_bot.actions.buttons import Open, Press, add_to_group_link
from tg_bot.content import Button, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.layout import Row, screen
from tg_bot.screens.rules import credit, game_title, goal_line


def short_description(t: Language) -> str:
    return t("A card game for 3–7 players: collect items and send zombies to your friends.")


def description(t: Language) -> str:
    where = t("Add me to a group, invite friends with a link, or play against computers.")
    return f"🧟 {short_description(t)}\n\n{where}\n\n{credit(t)}"


def group_greeting(t: Language) -> Screen:
    return screen(
        [game_title(t), short_description(t)],
        t("Nobody needs to know the rules: I deal the cards, and you tap the buttons."),
        rows=[[controls.new_game(t)], [controls.how_to_play(t)]],
    )


def main_menu(bot: str, t: Language) -> Screen:
    return screen(
        [game_title(t), goal_line(PRINTED_RULES.goal, t)],
        t("Who do you want to play with?"),
        rows=[*_ways_to_play(bot, t), [controls.how_to_play(t)]],
    )


def command_list(commands: Mapping[str, str], in_group: bool, bot: str, t: Language) -> Screen:
    # In privacy mode a bare command may go to another bot.
    suffix = f"@{bot}" if in_group else ""
    return screen(
        game_title(t),
        [f"/{name}{suffix} – {meaning}" for name, meaning in commands.items()],
        rows=[[controls.new_game(t)]] if in_group else _ways_to_play(bot, t),
    )


def only_in_group(bot: str, t: Language) -> Screen:
    return screen(
        t("That command is for groups. Here you can do this:"), rows=_ways_to_play(bot, t)
    )


def only_in_private(bot: str, t: Language) -> Screen:
    return screen(t("That command works in our private chat."), rows=[[controls.play(bot, t)]])


def no_games(bot: str, t: Language) -> Screen:
    return screen(t("You are not in a game right now."), rows=_ways_to_play(bot, t))


def _ways_to_play(bot: str, t: Language) -> list[Row]:
    return [
        [controls.solo(t)],
        controls.challenges(t),
        [Press(Open.FRIENDS).button("💌 " + t("Invite friends"))],
        [Button("➕ " + t("Add to a group"), url=add_to_group_link(bot))],
    ]
