"""A page's move or deed as intents, on their way through the door."""

import secrets
from dataclasses import replace

import core
from core.lobby import Actor, Lobby, Membership, Refused, Why, intents, rights
from core.lobby.intents import Intent
from core.lobby.presence import can_return
from tg_bot.locales import Language
from tg_bot.mini_app.messages import Do, Move
from tg_bot.mini_app.player_views import has_a_part
from tg_bot.screens.answers import Done, confirmation, refusal
from tg_bot.screens.page.frames import Answer, Deed
from tg_bot.service import door, watching
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON

MARK_SECONDS = 60  # far longer than a page's message is tried

_PLAIN: dict[Deed, Intent] = {
    Deed.PAUSE: intents.PauseGame(),
    Deed.RESUME: intents.Resume(),
    Deed.COME_BACK: intents.ComeBack(),
    Deed.HELICOPTER: intents.VoteForHelicopter(),
    Deed.PLAY_ON: intents.PlayOn(),
    Deed.SKIP_TO_RESULT: intents.SkipToResult(),
    Deed.JOIN: intents.Join(),
    Deed.LEAVE: intents.Leave(),
    Deed.ADD_COMPUTER: intents.AddComputer(),
    Deed.READY: intents.SayReady(),
    Deed.MORE_TIME: intents.AskForTime(),
    Deed.TAKE_CROWN: intents.TakeCrown(),
}
_CONFIRMED = {
    intents.ComeBack: Done.BACK,
    intents.VoteForHelicopter: Done.VOTED,
    intents.VoteToEnd: Done.VOTED,
    intents.Leave: Done.LEFT,
    intents.SayReady: Done.READY,
    intents.TakeCrown: Done.CROWNED,
}


class Claim:
    """It is tried until it commits, and counts once even if Redis's answer to that is lost."""

    def __init__(self, message: Move | Do, lobby_id: str | None, person: int, t: Language) -> None:
        self._message, self._lobby_id, self._person, self._t = message, lobby_id, person, t
        self._mark = secrets.token_hex(8)
        self._staged: Answer | None = None

    async def __call__(self, context: Context) -> Answer:
        lobby = await context.load(self._lobby_id)
        if self._staged and await context.work.was_seen(self._mark):
            return self._staged
        try:
            with context.work.undone_by(Refused):
                done = await self._perform(context, lobby)
        except Refused as refused:
            return self._answer(False, refusal(refused.why, self._t))
        context.work.mark_seen(self._mark, MARK_SECONDS)
        self._staged = self._answer(True, confirmation(done, self._t) if done else None)
        return self._staged

    def _answer(self, done: bool, words: str | None) -> Answer:
        return Answer(type="answer", id=self._message.id, done=done, words=words)

    async def _perform(self, context: Context, lobby: Lobby | None) -> Done | None:
        if not lobby:
            raise Refused(Why.NO_LOBBY)
        snapshot = await watching.snapshot(context, lobby)
        if self._message.game != snapshot.code:
            raise Refused(Why.OUT_OF_DATE)
        if not has_a_part(snapshot, self._person):  # a watch link is no invitation
            raise Refused(Why.NOT_PLAYING)
        deed = self._message.deed if self._message.type == "deed" else None
        if deed in (Deed.REMATCH, Deed.JOIN) and not can_return(lobby, self._person):
            lobby = await context.load(lobby.parent) or lobby  # a side game gathers nobody
        elif deed in (Deed.LEAVE, Deed.TAKE_CROWN):
            lobby = snapshot.home
        actor = await _actor(context, lobby, self._person)
        if deed is Deed.END:
            actor = await _as_admin_if_it_matters(context, lobby, actor, intents.End())
        if deed is Deed.REMATCH and snapshot.lobby.match:
            raise Refused(Why.GAME_RUNNING)
        steps = _intents(self._message, context, lobby, actor)
        for intent in steps:
            actor = await _as_admin_if_it_matters(context, lobby, actor, intent) if deed else actor
            await door.perform(context, lobby.id, actor, intent)
        if deed is Deed.MORE_TIME:
            return Done.MORE_TIME if lobby.self_start else Done.COUNTING_AGAIN
        return _CONFIRMED.get(type(steps[-1]))


def _intents(message: Move | Do, context: Context, lobby: Lobby, actor: Actor) -> list[Intent]:
    if isinstance(message, Move):
        return [intents.Play(message.turn, core.Move(message.card, message.target))]
    match message.deed:
        case Deed.SKIP:
            return [intents.SkipLatePlayer(message.turn)]
        case Deed.START | Deed.START_ANYWAY:
            return [
                intents.Start(context.setup.new_seed(), anyway=message.deed is Deed.START_ANYWAY)
            ]
        case Deed.SPLIT | Deed.SPLIT_ANYWAY | Deed.CUP | Deed.CUP_ANYWAY:
            as_cup = message.deed in (Deed.CUP, Deed.CUP_ANYWAY)
            anyway = message.deed in (Deed.SPLIT_ANYWAY, Deed.CUP_ANYWAY)
            return [intents.DealEveryone(message.deals, context.setup.new_seed(), as_cup, anyway)]
        case Deed.START_ANOTHER:
            return [intents.StartAnother(message.deals)]
        case Deed.END:
            decides = rights.allows(lobby, actor, intents.End(), context.now)
            return [intents.End() if decides else intents.VoteToEnd()]
        case Deed.REMATCH:
            return _rematch(context, lobby, actor)
    return [_PLAIN[message.deed]]


def _rematch(context: Context, lobby: Lobby, actor: Actor) -> list[Intent]:
    """It opens the lobby. Alone there is nobody to wait for, so it deals."""
    rights.check_is_free(lobby, actor.id)
    entering: list[Intent] = [] if lobby.queued(actor.id) else [intents.Join()]
    if lobby.solo and lobby.missing <= len(entering):
        return [*entering, intents.Start(context.setup.new_seed())]
    return entering or [intents.Open()]


async def _actor(context: Context, lobby: Lobby, person: int) -> Actor:
    """Someone who has lost their seat may have left the group, or blocked the bot, as well."""
    if member := lobby.member(person):
        return Actor(member)
    known = await context.work.get(PERSON, person)
    if not (known and known.reachable):
        raise Refused(Why.NO_PRIVATE_CHAT)
    if not lobby.place:
        return Actor(known.player)
    return Actor(known.player, await context.setup.membership(lobby.place.chat, person))


async def _as_admin_if_it_matters(
    context: Context, lobby: Lobby, actor: Actor, intent: Intent
) -> Actor:
    roster, place = context.setup.roster, lobby.place
    matters = rights.hangs_on_being_admin(lobby, actor, intent, context.now)
    if matters and roster and place and await roster.is_admin(place.chat, actor.id):
        return replace(actor, membership=Membership.ADMIN)
    return actor
