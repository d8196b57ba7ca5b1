"""Which handler serves which button, and what happens around every handler."""

from core.lobby import GroupSettings, Refused, Why
from tg_bot.actions.buttons import CHOSEN, Action
from tg_bot.chat import (
    commands,
    during_game,
    information,
    lobbies,
    members,
    personal,
    settings,
    turns,
    which_game,
)
from tg_bot.chat.incoming import Incoming
from tg_bot.chat.request import Handler, Request
from tg_bot.content import Answer
from tg_bot.features.daily import handlers as daily
from tg_bot.features.privacy import handlers as privacy
from tg_bot.features.privacy.forgetting import is_overtaken
from tg_bot.features.subscriptions import handlers as subscriptions
from tg_bot.locales import language
from tg_bot.screens.answers import Done, confirmation, refusal_screen
from tg_bot.screens.hand import spent_keyboard
from tg_bot.service import door, groups, topics
from tg_bot.service.context import Context
from tg_bot.store import large_groups
from tg_bot.store.outgoing import disarm
from tg_bot.store.records import GROUP, LOBBY, PERSON
from tg_bot.store.windows import CHOICE_SLOT

GROUP_COMMANDS = commands.handlers(in_group=True)
PRIVATE_COMMANDS = commands.handlers(in_group=False)

BUTTONS: dict[Action, Handler] = {
    Action.NEW_GAME: lobbies.new_game,
    Action.JOIN: lobbies.join,
    Action.LEAVE: lobbies.leave,
    Action.ADD_COMPUTER: lobbies.add_computer,
    Action.START: lobbies.start,
    Action.START_ANYWAY: lobbies.start,
    Action.SPLIT: lobbies.split,
    Action.SPLIT_ANYWAY: lobbies.split,
    Action.START_ANOTHER: lobbies.start_another,
    Action.READY: lobbies.say_ready,
    Action.MORE_TIME: lobbies.ask_for_time,
    Action.TAKE_CROWN: settings.take_crown,
    Action.REMATCH: lobbies.rematch,
    Action.BELL: subscriptions.bell,
    Action.BELL_OFF: subscriptions.bell,
    Action.STANDING_BELL: subscriptions.bell,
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
    Action.KEEP_OUT: settings.remove,
    Action.LET_BACK: settings.let_back,
    Action.COUNTDOWN: settings.set_countdown,
    Action.GROUP_SETTINGS: settings.open_group_panel,
    Action.CUSTOM: settings.set_custom,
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
    Action.DAILY: daily.play_for_the_group,
}

PRIVATE_BUTTONS: dict[Action, Handler] = BUTTONS | {
    Action.SOLO: lobbies.play_solo,
    Action.FRIENDS: lobbies.invite_friends,
    Action.NEW_FRIENDS: lobbies.invite_other_friends,
    Action.DEAL_AGAIN: lobbies.deal_again,
    Action.SET_UP_AGAIN: lobbies.set_up_again,
    Action.SKIP_TO_RESULT: during_game.skip_to_result,
    Action.DAILY: daily.show_daily,
    Action.PLAY_DAILY: daily.play_daily,
    Action.PAR_LINE: daily.show_par_line,
    Action.REMIND: daily.set_reminder,
    Action.LADDER: daily.show_ladder,
    Action.CLIMB: daily.climb,
    Action.TURN_STYLE: personal.set_turn_style,
    Action.LANGUAGE: personal.set_language,
    Action.FORGET: privacy.forget,
    Action.KEEP_ME: privacy.keep_me,
}


async def begin(context: Context, incoming: Incoming) -> Request:
    """Take note of who has come and of their group's title, and find the chat's language."""
    work, user, press = context.work, incoming.user, incoming.press
    keys = [PERSON.key(user.id)] if user else []
    keys += context.keys_of(press.lobby) if press and press.lobby else []
    keys += [GROUP.key(incoming.chat)] if incoming.in_group else []
    await work.fetch(*keys)
    sender = None
    if user:  # someone new is not stored until `serve` has seen what they came for
        is_known = await work.get(PERSON, user.id) is not None
        sender = await members.meet(context, user, is_known and incoming.chat == user.id)
    code, group_settings = sender.language if sender else None, GroupSettings()
    if incoming.in_group and (group := await large_groups.load(work, incoming.chat)):
        await groups.rename(context, group.id, incoming.title, incoming.topic or 0)
        lobby = await work.get(LOBBY, await topics.lobby_id_in(work, group, incoming.topic))
        code, group_settings = (
            lobby.settings.language if lobby else group.language,
            group.group_settings,
        )
    return Request(
        work,
        context.setup,
        incoming=incoming,
        sender=sender,
        t=language(code),
        group_settings=group_settings,
    )


async def serve(request: Request) -> bool:
    """Run a request's handler, or tell why it is refused. Returns whether it was accepted."""
    incoming = request.incoming
    is_known = request.sender and await request.work.get(PERSON, request.sender.id)
    stranger = None if is_known else request.sender
    is_private_message = not (incoming.in_group or incoming.query)
    if stranger and await is_overtaken(request.work, stranger.id, is_private_message):
        request.refuse_tap(Why.OUT_OF_DATE)
        return False
    if stranger and is_private_message:
        await _store_sender(request)
    try:
        with request.work.undone_by(Refused):
            if stranger and incoming.query:
                await _store_sender(request)
            handler = _handler_for(request)
            if handler and incoming.press and incoming.press.choice == CHOSEN:
                _take_question_away(request)
            if handler:
                await handler(request)
    except Refused as refused:
        await _explain(request, refused.why)
        return False
    if request.sender and not incoming.is_turn:
        await _note_activity(request, request.sender.id)
    return True


def slow_down(request: Request) -> None:
    request.confirm(Done.SLOW_DOWN)


def apology(incoming: Incoming | None) -> Answer:
    """For an update that could not be handled at all."""
    t = language(incoming.user.language_code if incoming and incoming.user else None)
    return Answer(confirmation(Done.FAILED, t))


async def _store_sender(request: Request) -> None:
    """If they are in their private chat, and have not come about being forgotten."""
    user, press = request.incoming.user, request.incoming.press
    is_leaving = press and press.action in (Action.FORGET, Action.KEEP_ME)
    if user and user.id == request.incoming.chat and not is_leaving:
        request.sender = await members.meet(request, user, in_private=True)


def _take_question_away(request: Request) -> None:
    if request.incoming.in_group:
        request.take_back(which_game.QUESTION)
    else:
        request.withdraw(CHOICE_SLOT)


async def _note_activity(request: Request, person: int) -> None:
    if lobby := await request.load(await request.lobby_id()):
        await door.note_activity(request, lobby, person)
    elif not request.incoming.in_group:
        for lobby in await request.lobbies_of(person):
            await door.note_activity(request, lobby, person)


def _handler_for(request: Request) -> Handler | None:
    incoming = request.incoming
    if not incoming.in_group and incoming.chat != request.person.id:
        raise Refused(Why.NOT_YOUR_BUTTON)
    if incoming.query or incoming.press:
        buttons = BUTTONS if incoming.in_group else PRIVATE_BUTTONS
        if not incoming.press or incoming.press.action not in buttons:
            raise Refused(Why.UNKNOWN_BUTTON)
        return buttons[incoming.press.action]
    if incoming.in_group:
        return GROUP_COMMANDS.get(incoming.command or "")
    return PRIVATE_COMMANDS.get(incoming.command or "", commands.help)


async def _explain(request: Request, why: Why) -> None:
    incoming = request.incoming
    is_offered_the_crown = why is Why.NOT_HOST and await settings.offer_crown(request)
    if not incoming.query:
        if not is_offered_the_crown:
            request.reply(why.name, refusal_screen(why, incoming.in_group, request.t))
        return
    request.refuse_tap(why)
    if not (incoming.message and incoming.press):
        return
    press = incoming.press
    if incoming.is_turn and why is not Why.NOT_YOUR_BUTTON:
        await turns.repeat_turn_if_set_back(request)
        if why is Why.OUT_OF_DATE and await turns.reuse_solo_message(request):
            return
    if why is Why.OUT_OF_DATE and press.action in _DIES_WITH_ITS_MESSAGE:
        # Usually a doubled tap, and this changes nothing. After a crash it may be a second copy.
        keyboard = spent_keyboard(press.lobby, press.game, request.t) if incoming.is_turn else ()
        request.work.enqueue(disarm(incoming.chat, incoming.message, keyboard))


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
