"""Subscribing and unsubscribing."""

from dataclasses import replace

from core.lobby import Lobby, Refused, Why
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Caller, Panel
from tg_bot.chat.request import Request
from tg_bot.content import Screen
from tg_bot.features.subscriptions import panels, storage
from tg_bot.features.subscriptions.storage import ONCE, STANDING
from tg_bot.screens.layout import screen
from tg_bot.service.context import Context
from tg_bot.service.events import ForgottenInGroup, GroupMigrated, MemberLeft, ServiceEvent
from tg_bot.service.groups import group_of_a_member
from tg_bot.store import large_groups
from tg_bot.store.records import GROUP, Person
from tg_bot.store.unit_of_work import UnitOfWork


async def subscribe(request: Request) -> None:
    lobby, person, action = await request.lobby(), request.person, request.press.action
    if not lobby.place:
        raise Refused(Why.UNKNOWN_BUTTON)
    if not person.reachable:
        request.go_private(request.press)
        return
    # The lobby's button switches it over. A link only ever turns it on, and 🔕 off.
    toggles = action == Open.SUBSCRIPTION and bool(request.incoming.query)
    t, promise = request.own_t, await _change(request.context.work, lobby, person, action, toggles)
    if not promise:
        request.toast(t("All right, I won't write."))
    elif action == panels.STANDING:
        request.toast(t("I'll write to you whenever people gather."))
    else:
        request.toast(t("I'll write to you when the next lobby opens. Tap again to cancel."))


async def subscribe_on_page(context: Context, caller: Caller, press: Press) -> Panel:
    lobby = await context.load(caller.beside)
    await group_of_a_member(context, lobby, caller.id)
    assert lobby
    caller.check_is_reachable()
    person, lobby = await caller.enrolled(context), await context.parent_of(lobby)
    promise = await _change(context.work, lobby, person, press.action, toggles=False)
    return Panel(press.action, promise or screen("🔕 " + caller.t("All right, I won't write.")))


async def _change(
    work: UnitOfWork, lobby: Lobby, person: Person, action: str, toggles: bool
) -> Screen | None:
    """Returns the promise that their chat gets, unless they are not to be called."""
    assert lobby.place
    chat = lobby.place.chat
    if every_time := action == panels.STANDING:
        if group := await large_groups.load(work, chat):
            storage.add_standing(work, group, [person.id])
            storage.drop(work, ONCE, group.overflow or chat, [person.id])
    elif not await switch(work, chat, person.id, None if toggles else action != panels.OFF):
        return None
    promise = panels.promise(lobby, person.player, every_time)
    work.enqueue(panels.in_place_of_the_last(chat, person.id, promise))
    return promise


async def switch(work: UnitOfWork, chat: int, person: int, wanted: bool | None) -> bool:
    """For the next lobby only. None switches it over. Returns whether it is on now."""
    if not (group := await large_groups.load(work, chat)):
        return False
    was_standing = group.has_standing and await storage.has(work, STANDING, group, person)
    was_on = was_standing or await storage.has(work, ONCE, group, person)
    wanted = not was_on if wanted is None else wanted
    others = tuple(other for other in group.subscribers if other != person)
    large_groups.save(work, replace(group, subscribers=(*others, person) if wanted else others))
    if group.overflow and was_standing:
        storage.drop(work, STANDING, group.overflow, [person])
    if wanted:
        work.link(person, GROUP, group.overflow or chat)
    elif was_on:
        work.enqueue(panels.withdrawal(chat, person))
        if group.overflow:
            storage.drop(work, ONCE, group.overflow, [person])
    return wanted


async def on_event(context: Context, event: ServiceEvent) -> None:
    work = context.work
    match event:
        case MemberLeft(chat, person):
            await switch(work, chat, person, wanted=False)
        case GroupMigrated(_, chat, merged) if merged.overflow:
            standing = await storage.before(work, STANDING, merged.overflow, merged.calls + 1)
            if standing and (group := await large_groups.load(work, chat)):
                storage.add_standing(work, group, standing)
        case ForgottenInGroup(chat, person):
            # Even after a call: that message may still wait, and would come after the goodbye.
            work.enqueue(panels.withdrawal(chat, person))
            await switch(work, chat, person, wanted=False)
            for which in (ONCE, STANDING):  # whether or not a group still leads to that overflow
                storage.drop(work, which, chat, [person])
