"""How the bot presents itself: greetings, help, and the ways to play."""

from collections.abc import Mapping

from core.game import PRINTED_RULES
from core.lobby import Player
from tg_bot.actions.buttons import Open, Press, add_to_group_link
from tg_bot.content import Button, Links, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.app_links import to_a_panel
from tg_bot.screens.layout import Row, screen
from tg_bot.screens.names import name_of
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


def main_menu(links: Links, t: Language) -> Screen:
    app = to_a_panel(links.app, None, t) if links.app else None
    return screen(
        [game_title(t), goal_line(PRINTED_RULES.goal, t)],
        t("Who do you want to play with?"),
        rows=[[app], *ways_to_play(links, t), [controls.how_to_play(t)]],
    )


def not_understood(links: Links, is_playing: bool, t: Language) -> Screen:
    line = t("I didn't get that. Tap a button, or see /help.")
    return screen(line, rows=[] if is_playing else ways_to_play(links, t))


def profile(player: Player, t: Language) -> Screen:
    """A page's way to what a private chat has commands for."""
    turns = Press(Open.TURN_STYLE).button("📝 " + t("Turns as pictures or as text"))
    buttons = (
        Press(Open.STATS).button("📊 " + t("My games and achievements")),
        Press(Open.LANGUAGE).button("🌐 " + t("Choose a language")),
        turns if player.has_chat else controls.allow_writing(t),
        Press(Open.PRIVACY).button("🔒 " + t("What I keep about you")),
        controls.delete_my_data(t),
    )
    return screen(
        "👤 " + name_of(player, t),
        not player.has_chat and t("May I write to you? Then I can call you when it's your turn."),
        rows=([button] for button in buttons),
    )


def command_list(commands: Mapping[str, str], in_group: bool, links: Links, t: Language) -> Screen:
    # In privacy mode a bare command may go to another bot.
    suffix = f"@{links.bot}" if in_group else ""
    ways: list[Row] = [[controls.new_game(t)]] if in_group else ways_to_play(links, t)
    return screen(
        game_title(t),
        [f"/{name}{suffix} – {meaning}" for name, meaning in commands.items()],
        rows=[*ways, controls.operators_links(links, t)],
    )


def only_in_group(links: Links, t: Language) -> Screen:
    return screen(
        t("That command is for groups. Here you can do this:"), rows=ways_to_play(links, t)
    )


def only_in_private(bot: str, t: Language) -> Screen:
    return screen(
        t("That command works in our private chat."), rows=[[controls.play_in_chat(bot, t)]]
    )


def no_games(links: Links, t: Language) -> Screen:
    return screen(t("You are not in a game right now."), rows=ways_to_play(links, t))


def ways_to_play(links: Links, t: Language) -> list[Row]:
    return [
        [controls.solo(t)],
        [controls.anyone(links, t)],
        [Press(Open.FRIENDS).button("💌 " + t("Invite friends"))],
        controls.challenges(t),
        [Button("➕ " + t("Add to a group"), url=add_to_group_link(links.bot))],
    ]
