"""What happens around every handler: who has come, and what a refusal shows."""

from core.lobby import GroupSettings, Refused, Why, lobby_view
from tg_bot.actions import table
from tg_bot.actions.buttons import CHOSEN, Open
from tg_bot.actions.offers import action_of, as_offered
from tg_bot.chat import during_game, members, panes, settings, which_game
from tg_bot.chat.incoming import Incoming
from tg_bot.chat.request import Request
from tg_bot.chat.routes import Routes
from tg_bot.content import Answer
from tg_bot.locales import language
from tg_bot.screens.answers import MENDS, refusal_screen
from tg_bot.screens.hand import spent_keyboard
from tg_bot.service import door, groups
from tg_bot.service.context import Context
from tg_bot.store import large_groups, tombstones
from tg_bot.store.outgoing import disarm
from tg_bot.store.records import GROUP, LOBBY, PERSON
from tg_bot.store.windows import CHOICE_SLOT

# When one of these is out of date, so is every other button of its message.
_DIES_WITH_ITS_MESSAGE = (*table.MOVES, table.START, table.START_ANYWAY, table.SKIP, table.END)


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
        sender = await members.meet(context, user, is_known and incoming.in_own_chat)
    code, group_settings = sender.language if sender else None, GroupSettings()
    if incoming.in_group and (group := await large_groups.load(work, incoming.chat)):
        await groups.rename(context, group.id, incoming.title, incoming.topic or 0)
        lobby = await work.get(LOBBY, await large_groups.lobby_in(work, group, incoming.topic))
        code, group_settings = (
            lobby.settings.language if lobby else group.language,
            group.group_settings,
        )
    return Request(
        context=context,
        incoming=incoming,
        sender=sender,
        t=language(code),
        group_settings=group_settings,
    )


async def serve(request: Request, routes: Routes) -> bool:
    """Run a request's handler, or tell why it is refused. Returns whether it was accepted."""
    incoming = request.incoming
    is_known = request.sender and await request.context.work.get(PERSON, request.sender.id)
    stranger = None if is_known else request.sender
    is_private_message = not (incoming.in_group or incoming.query)
    if stranger and await tombstones.is_overtaken(
        request.context.work, stranger.id, is_private_message
    ):
        request.refuse_tap(Why.OUT_OF_DATE)
        return False
    if stranger and is_private_message:
        await _store_sender(request)
    try:
        with request.context.work.undone_by(Refused):
            if stranger and incoming.query:
                await _store_sender(request)
            handler = routes.handler_for(request)
            if handler and incoming.press and incoming.press.choice == CHOSEN:
                _take_question_away(request)
            if handler:
                await handler(request)
            if incoming.press and not incoming.is_turn:
                await panes.close_menu_once_used(request)
    except Refused as refused:
        await _explain(request, refused.why)
        return False
    if request.is_refused:
        return False
    if request.sender and not incoming.is_turn:
        await _note_activity(request, request.sender.id)
    return True


def slow_down(request: Request) -> None:
    request.toast(request.answer_t("Not so fast! Wait a few seconds."))
    request.echo("slow_down")


def apology(incoming: Incoming | None) -> Answer:
    """For an update that could not be handled at all."""
    t = language(incoming.user.language_code if incoming and incoming.user else None)
    return Answer(t("Sorry, that didn't work. Please try again."))


async def _store_sender(request: Request) -> None:
    """If they are in their private chat, and have not come about being forgotten."""
    user, press = request.incoming.user, request.incoming.press
    is_leaving = press and press.action in (Open.FORGET, Open.KEEP_ME)
    if user and request.incoming.in_own_chat and not is_leaving:
        request.sender = await members.meet(request.context, user, in_private=True)


def _take_question_away(request: Request) -> None:
    if request.incoming.in_group:
        request.take_back(which_game.QUESTION)
    else:
        request.withdraw(CHOICE_SLOT)


async def _note_activity(request: Request, person: int) -> None:
    if lobby := await request.context.load(await request.lobby_id()):
        await door.note_activity(request.context, lobby, person)
    elif not request.incoming.in_group:
        for lobby in await request.context.lobbies_of(person):
            await door.note_activity(request.context, lobby, person)


async def _explain(request: Request, why: Why) -> None:
    incoming = request.incoming
    is_offered_the_crown = why is Why.NOT_HOST and await settings.offer_crown(request)
    if not incoming.query:
        if not is_offered_the_crown:
            await _reply_with_refusal(request, why)
        return
    request.refuse_tap(why)
    if not (incoming.message and incoming.press):
        return
    press = incoming.press
    if incoming.is_turn and why is not Why.NOT_YOUR_BUTTON:
        await during_game.repeat_turn_if_set_back(request)
        if why is Why.OUT_OF_DATE and await during_game.reuse_solo_message(request):
            return
    if why is Why.OUT_OF_DATE and action_of(press) in _DIES_WITH_ITS_MESSAGE:
        # Usually a doubled tap, and this changes nothing. After a crash it may be a second copy.
        keyboard = spent_keyboard(press.lobby, press.game, request.t) if incoming.is_turn else ()
        request.context.work.enqueue(disarm(incoming.chat, incoming.message, keyboard))


async def _reply_with_refusal(request: Request, why: Why) -> None:
    """A button that mends it soon goes out of date, so such a reply is fleeting."""
    lobby = await request.context.load(await request.lobby_id()) if request.sender else None
    seen, in_group = lobby_view(lobby) if lobby else None, request.incoming.in_group
    message = refusal_screen(why, seen, request.context.setup.bot, in_group, request.t)
    if lobby:
        message = as_offered(message, lobby, request.actor)
    request.reply(why.name, message, fleeting=why in MENDS and bool(message.keyboard))
