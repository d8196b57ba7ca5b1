"""From a row of the action table, through the door, to its confirmation."""

from core.lobby import Actor, Lobby, rights
from tg_bot.actions.table import Action, Claim, Outcome
from tg_bot.locales import Language
from tg_bot.service import door
from tg_bot.service.context import Context


async def perform(
    context: Context,
    action: Action,
    claim: Claim,
    actor: Actor,
    t: Language,
    game: int | None = None,
    tapped: int | None = None,
) -> tuple[Lobby, str | None]:
    """The lobby afterwards, and what to tell the actor. Raises `Refused`."""
    lobby, intent = claim.lobby, action.intent_of(claim)
    if action.gathers and lobby.parent and rights.is_for_the_parent(lobby, actor, intent):
        lobby = await context.parent_of(lobby)
    actor = await door.identify(context, lobby, actor, intent)
    after = await door.perform(context, lobby.id, actor, intent, game, tapped)
    return after, action.confirmation(Outcome(lobby, after, actor), t)


async def check(
    context: Context, action: Action, claim: Claim, actor: Actor, game: int | None = None
) -> None:
    """That the actor has the right to it. Raises `Refused`."""
    intent = action.intent_of(claim)
    actor = await door.identify(context, claim.lobby, actor, intent)
    await door.check(context, claim.lobby.id, actor, intent, game)
