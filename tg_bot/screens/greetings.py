"""How the bot presents itself: greetings, help, the command menu, and personal choices."""

from collections.abc import Sequence

from core.game import PRINTED_RULES
from core.lobby import MatchView
from tg_bot.content import Button, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.buttons import Action, Press, add_to_group_link
from tg_bot.screens.layout import Row, screen
from tg_bot.screens.names import title_of
from tg_bot.screens.rules import credit, game_title, goal_line
from tg_bot.screens.settings import language_rows


def commands(in_group: bool, t: Language) -> dict[str, str]:
    common = {"rules": t("How to play"), "help": t("What I can do")}
    pause = {"pause": t("Pause or resume the game")}
    if in_group:
        return {
            "newgame": t("Gather a game"),
            "join": t("Take a seat"),
            "leave": t("Give up your seat"),
            "board": t("Bring the board to the bottom"),
            **pause,
            "settings": t("Pace, house rules and language"),
            "endgame": t("End the game"),
            "top": t("This group's ratings"),
            **common,
        }
    return {
        "start": t("The main menu"),
        "play": t("Play against computers or invite friends"),
        "hand": t("Show my cards"),
        **pause,
        "stats": t("My games and achievements"),
        "language": t("Choose a language"),
        "forgetme": t("Delete my data"),
        **common,
    }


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


def help_screen(in_group: bool, bot: str, t: Language) -> Screen:
    # In privacy mode a bare command may go to another bot.
    suffix = f"@{bot}" if in_group else ""
    return screen(
        game_title(t),
        [f"/{name}{suffix} – {meaning}" for name, meaning in commands(in_group, t).items()],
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


def which_game(matches: Sequence[MatchView], action: Action, t: Language) -> Screen:
    rows = []
    for match in matches:
        resumes = action is Action.PAUSE and match.pause
        press = controls.press(match.lobby, Action.RESUME if resumes else action)
        sign = "▶️" if resumes else _SIGNS[action]
        rows.append([press.button(f"{sign} {title_of(match.lobby, t)}")])
    return screen(t("Which game?"), rows=rows)


def languages(t: Language) -> Screen:
    rows = language_rows(Press(Action.LANGUAGE), t)
    return screen("🌐 " + t("Which language shall I speak with you?"), rows=rows)


def ask_to_forget(t: Language) -> Screen:
    yes = Press(Action.FORGET).button("🗑 " + t("Yes, forget me"), "danger")
    return screen(
        t("Forget your name, statistics, ratings and 🔔 everywhere? This cannot be undone."),
        t("You leave your games, and the others play on."),
        rows=[[yes, Press(Action.KEEP_ME).button("↩️ " + t("No"))]],
    )


def forgotten(t: Language) -> Screen:
    return screen("👋 " + t("Done: I have forgotten you. Send /start if you want to play again."))


def _ways_to_play(bot: str, t: Language) -> list[Row]:
    return [
        [controls.solo(t)],
        [Press(Action.FRIENDS).button("💌 " + t("Invite friends"))],
        [Button("➕ " + t("Add to a group"), url=add_to_group_link(bot))],
    ]


_SIGNS = {
    Action.PAUSE: "⏸",
    Action.BOARD: "📋",
    Action.LEAVE: "🚪",
    Action.ASK_TO_END: "🏳",
    Action.SETTINGS: "⚙️",
}
