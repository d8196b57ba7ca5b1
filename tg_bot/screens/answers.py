"""Why a tap or a command is refused, in a few words."""

from core.lobby import LobbyView, Why
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import chat_link
from tg_bot.content import Button, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.layout import screen

MENDS = {
    Why.NOT_SEATED: (table.JOIN,),
    Why.TOO_FEW_WITHOUT_YOU: (table.JOIN,),
    Why.TOO_FEW: (table.DUEL, table.ADD_COMPUTER),
    Why.STILL_JOINING: (table.START_ANYWAY,),
    Why.TOO_MANY_FOR_DUEL: (settings.PLAYERS,),
    Why.TOO_MANY_KEPT_OUT: (settings.PLAYERS,),
    Why.NOT_HOST: (table.TAKE_CROWN,),
    Why.PAUSED: (table.RESUME,),
    Why.ON_AUTOPILOT: (table.COME_BACK,),
    Why.EVERYONE_AWAY: (table.COME_BACK,),
    Why.PUBLIC_TABLE: (table.LEAVE,),
}


def refusal(why: Why, t: Language) -> str:
    return {
        Why.ALREADY_SEATED: t("You already have a seat."),
        Why.NOT_SEATED: t("You have no seat here. Tap ✋ to join."),
        Why.FULL: t("All the seats are taken."),
        Why.TOO_FEW: t("Not enough players yet. Call a friend, or add a 🤖 computer."),
        Why.TOO_FEW_WITHOUT_YOU: t("Not enough players yet, and you have no seat. Tap ✋ to join."),
        Why.TOO_MANY_FOR_DUEL: t("A duel is for two, and more people are seated."),
        Why.NOT_HOST: t("Only the host 👑 or a group admin can do that."),
        Why.GAME_RUNNING: t("A game is already on."),
        Why.NO_GAME: t("No game is on right now."),
        Why.NOT_PLAYING: t("You are not playing in this game."),
        Why.NOT_YOUR_TURN: t("It's not your turn."),
        Why.OUT_OF_DATE: t("That button is out of date."),
        Why.ILLEGAL_MOVE: t("That card can't be played there."),
        Why.PAUSED: t("The game is paused"),
        Why.NOT_PAUSED: t("The game is not paused."),
        Why.ON_AUTOPILOT: t("Autopilot has your seat. Tap 🙋 to take it back."),
        Why.NOT_AWAY: t("You are already playing."),
        Why.NOT_LATE: t("That player still has time."),
        Why.NO_HELICOPTER: t("The helicopter can't be called now."),
        Why.ALREADY_VOTED: t("You have already voted."),
        Why.NO_LOBBY: t("There is no such game. Start a new one."),
        Why.NOT_A_MEMBER: t("That game belongs to a group that you are not in."),
        Why.NOT_A_PERSON: t("I can't tell who you are. Please tap a button instead."),
        Why.TOO_MANY_GAMES: t("You are in too many games at once. Leave one first."),
        Why.NOT_YOUR_BUTTON: t("That button is not for you."),
        Why.UNKNOWN_BUTTON: t("I don't know that button."),
        Why.KEPT_OUT: t("You can't play here until the host or an admin lets you back."),
        Why.NOT_YOURSELF: t("You can't keep yourself out."),
        Why.TOO_MANY_KEPT_OUT: t("Too many people are kept out. Let somebody back first."),
        Why.STILL_JOINING: t("Somebody is still joining."),
        Why.EVERYONE_AWAY: t("Everyone is away. The game waits until somebody is back."),
        Why.NO_SKIPPING: t("Only a zombie playing against computers can skip to the result."),
        Why.NO_PRIVATE_CHAT: t("I can't write to you. Unblock me or press Start in our chat."),
        Why.LINE_IS_FULL: t("The seats and the line are full. Try again when somebody has left."),
        Why.ALREADY_IN_LINE: t("You are already in line."),
        Why.IN_LINE: t("You are in line, and ▶️ is for those who are seated."),
        Why.NOT_IN_LINE: t("That is for those who are in line."),
        Why.TOO_FEW_IN_LINE: t("Too few are in line for another game."),
        Why.ALREADY_PLAYING: t("You are already playing in one of the games here."),
        Why.IN_THE_FINAL: t("You have a place in the final. It begins when the other games end."),
        Why.TOO_MANY_AT_ONCE: t("Seven games are on, which is the most at once."),
        Why.DUELS_NEVER_SPLIT: t("Duels are played one at a time."),
        Why.CUP_RUNNING: t("A cup is already on."),
        Why.NOT_ADMIN: t("Only a group admin can change the group's settings."),
        Why.ADMINS_START: t("In this group only admins start games."),
        Why.HOSTS_PAUSE: t("In this group only the host 👑 or an admin pauses and resumes."),
        Why.NO_MORE_TIME: t("The start can't be put off any further."),
        Why.FIXED_TERMS: t("Today's deal and the ladder have fixed rivals and rules."),
        Why.STEP_IS_LOCKED: t("Win the steps below that one first."),
        Why.PAR_IS_SECRET: t("The way to par is shown once its day and your try are over."),
        Why.DEAL_IS_GONE: t("That day's deal is no longer kept."),
        Why.ALREADY_HOST: t("You are already the host."),
        Why.HOST_IS_HERE: t("The host 👑 is not away."),
        Why.REMOVED_BY_HOST: t("This host has removed you, so you can't take their place."),
        Why.NOT_IN_THE_CUP: t("During a cup, only those who are still in it can become the host."),
        Why.FOR_THE_LOBBY: t("That is for the lobby's settings, not for one game's."),
        Why.IN_THE_FINAL_SO_FAR: t(
            "So far you are in the final, but someone in another game may still do better."
        ),
        Why.TOO_MANY_INVITATIONS: t("You have made too many lobbies lately. Use one of them."),
        Why.NO_WRITE_ACCESS: t("For that, I need to be able to write to you."),
        Why.PUBLIC_TABLE: t("A public table has no host, pause or settings. You can leave it."),
        Why.NO_PUBLIC_TABLES: t("This bot has no public tables."),
    }[why]


def unless_anonymous(refused: str, t: Language) -> str:
    """Nothing in a tap tells an anonymous admin from any other member."""
    advice = t("An anonymous admin? Telegram hides that from me. Turn off “Remain anonymous”.")
    return f"{refused}\n\n{advice}"


def refusal_screen(
    why: Why, lobby: LobbyView | None, bot: str, in_group: bool, t: Language
) -> Screen:
    """With the buttons that may mend it. The caller drops those that would not work."""
    in_lobby = [action.button(lobby, t) for action in MENDS.get(why, ())] if lobby else []
    buttons = (*in_lobby, _way_out(why, bot, in_group, t))
    return screen(refusal(why, t), rows=([button] for button in buttons))


def _way_out(why: Why, bot: str, in_group: bool, t: Language) -> Button | None:
    match why:
        case Why.NO_GAME | Why.NO_LOBBY | Why.NOT_A_PERSON:
            return controls.new_game(t) if in_group else controls.solo(t)
        case Why.NO_WRITE_ACCESS:
            return controls.allow_writing(t)
        case Why.NO_PRIVATE_CHAT:
            return Button("💬 " + t("Open our chat"), url=chat_link(bot), style="primary")
        case Why.STEP_IS_LOCKED:
            return controls.ladder(t)
        case Why.PAR_IS_SECRET | Why.DEAL_IS_GONE:
            return controls.daily(t)
    return None


def log_is_gone(t: Language) -> str:
    return t("That game's log is no longer kept.")
