"""Which handler serves which command and button."""

from core.lobby import Refused, Why
from tg_bot.content import Answer, Screen
from tg_bot.handlers import (
    during_game,
    forgetting,
    information,
    lobbies,
    personal,
    settings,
    turns,
)
from tg_bot.handlers.incoming import Incoming
from tg_bot.handlers.personal import Handler, in_which_game
from tg_bot.handlers.visit import Visit
from tg_bot.locales import language
from tg_bot.screens.answers import refusal, refusal_screen
from tg_bot.screens.buttons import Action
from tg_bot.screens.turn import spent_keyboard
from tg_bot.service import people
from tg_bot.service.context import Context
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import GROUP, LOBBY, PERSON

GROUP_COMMANDS: dict[str, Handler] = {
    "start": information.start_in_group,
    "newgame": lobbies.new_game,
    "play": lobbies.new_game,
    "join": lobbies.join,
    "leave": lobbies.leave,
    "board": during_game.board,
    "pause": during_game.pause_or_resume,
    "settings": settings.open_panel,
    "language": settings.offer_languages,
    "endgame": during_game.ask_to_end,
    "top": information.top,
    "rules": information.rules,
    "help": information.help,
    **dict.fromkeys(("hand", "stats", "forgetme"), information.only_in_private),
}

PRIVATE_COMMANDS: dict[str, Handler] = {
    "start": personal.start,
    "play": personal.menu,
    "newgame": personal.menu,
    "hand": personal.hands,
    "pause": in_which_game(Action.PAUSE, during_game.pause_or_resume),
    "board": in_which_game(Action.BOARD, during_game.board),
    "leave": in_which_game(Action.LEAVE, lobbies.leave),
    "endgame": in_which_game(Action.ASK_TO_END, during_game.ask_to_end),
    "settings": in_which_game(Action.SETTINGS, settings.open_panel),
    "stats": personal.statistics,
    "language": personal.offer_languages,
    "forgetme": forgetting.ask_to_forget,
    "rules": information.rules,
    "help": information.help,
    **dict.fromkeys(("join", "top"), information.only_in_group),
}

BUTTONS: dict[Action, Handler] = {
    Action.NEW_GAME: lobbies.new_game,
    Action.JOIN: lobbies.join,
    Action.LEAVE: lobbies.leave,
    Action.ADD_COMPUTER: lobbies.add_computer,
    Action.START: lobbies.start,
    Action.START_ANYWAY: lobbies.start,
    Action.REMATCH: lobbies.rematch,
    Action.BELL: lobbies.bell,
    Action.BELL_OFF: lobbies.bell,
    Action.SETTINGS: settings.open_panel,
    Action.SETTINGS_BACK: settings.back_to_panel,
    Action.SETTINGS_DONE: settings.close_panel,
    Action.PACE: settings.set_pace,
    Action.HOUSE_RULE: settings.set_house_rule,
    Action.BOARD_STYLE: settings.set_board_style,
    Action.LOBBY_LANGUAGES: settings.offer_languages,
    Action.LOBBY_LANGUAGE: settings.set_language,
    Action.LEVEL: settings.set_level,
    Action.ASK_TO_REMOVE: settings.ask_to_remove,
    Action.REMOVE: settings.remove,
    Action.CARD: turns.pick_card,
    Action.BACK: turns.put_back,
    Action.MOVE: turns.move,
    Action.BOARD: during_game.board,
    Action.HAND: during_game.peek_at_hand,
    Action.PAUSE: during_game.pause,
    Action.RESUME: during_game.resume,
    Action.COME_BACK: during_game.come_back,
    Action.SKIP: during_game.skip_late_player,
    Action.HELICOPTER: during_game.vote_for_helicopter,
    Action.ASK_TO_END: during_game.ask_to_end,
    Action.END: during_game.end,
    Action.NEVER_MIND: during_game.never_mind,
    Action.LOG: during_game.send_log,
    Action.RULES: information.rules,
}

PRIVATE_BUTTONS: dict[Action, Handler] = BUTTONS | {
    Action.SOLO: lobbies.play_solo,
    Action.FRIENDS: lobbies.invite_friends,
    Action.LANGUAGE: personal.set_language,
    Action.FORGET: forgetting.forget,
    Action.KEEP_ME: forgetting.keep_me,
}


async def begin(context: Context, incoming: Incoming) -> Visit:
    """Find out who asks, and which language their chat speaks."""
    work, user = context.work, incoming.user
    keys = [PERSON.key(user.id)] if user else []
    keys += [LOBBY.key(incoming.press.lobby)] if incoming.press else []
    keys += [GROUP.key(incoming.chat)] if incoming.in_group else []
    await work.fetch(*keys)
    sender = await people.meet(context, user, in_private=incoming.chat == user.id) if user else None
    code = sender.language if sender else None
    if incoming.in_group and (group := await work.get(GROUP, incoming.chat)):
        lobby = await work.get(LOBBY, group.lobbies.get(incoming.topic or 0))
        code = lobby.settings.language if lobby else group.language
    actor = sender.id if sender else None
    return Visit(work, context.setup, actor, incoming=incoming, sender=sender, t=language(code))


async def serve(visit: Visit) -> bool:
    """Run a request's handler, or tell why it is refused. Returns whether it was accepted."""
    try:
        if handler := _handler_for(visit):
            await handler(visit)
    except Refused as refused:
        _explain(visit, refused.why)
        return False
    return True


def _handler_for(visit: Visit) -> Handler | None:
    incoming = visit.incoming
    if not incoming.in_group and incoming.chat != visit.person.id:
        raise Refused(Why.NOT_YOUR_BUTTON)
    if incoming.query or incoming.press:
        buttons = BUTTONS if incoming.in_group else PRIVATE_BUTTONS
        if not incoming.press or incoming.press.action not in buttons:
            raise Refused(Why.UNKNOWN_BUTTON)
        return buttons[incoming.press.action]
    if incoming.in_group:
        return GROUP_COMMANDS.get(incoming.command or "")
    return PRIVATE_COMMANDS.get(incoming.command or "", information.help)


def _explain(visit: Visit, why: Why) -> None:
    incoming = visit.incoming
    if not incoming.query:
        visit.reply(why.name, refusal_screen(why, incoming.in_group, visit.t))
        return
    visit.answer = Answer(refusal(why, visit.own_t))
    if why is Why.OUT_OF_DATE and incoming.message and visit.press.action in _DIES_WITH_ITS_MESSAGE:
        # Usually a doubled tap, and this changes nothing. After a crash it may be a second copy.
        keyboard = (
            spent_keyboard(visit.press.lobby, visit.press.game, visit.t) if incoming.is_turn else ()
        )
        slot, spent = f"spent:{incoming.message}", Screen("", keyboard)
        visit.work.post(Post(incoming.chat, slot, Act.SET_BUTTONS, spent, message=incoming.message))


# When one of these is out of date, so is every other button of its message.
_DIES_WITH_ITS_MESSAGE = frozenset(
    {
        Action.CARD,
        Action.BACK,
        Action.MOVE,
        Action.START,
        Action.START_ANYWAY,
        Action.SKIP,
        Action.END,
    }
)
