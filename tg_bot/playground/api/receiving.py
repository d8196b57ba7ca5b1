"""The two ways to receive updates, which exclude each other."""

import re

from .. import wire
from ..errors import bad_request, conflict
from ..webhook_sender import Registration
from ..world import World
from .params import Params
from .validation import is_secure

MAX_BATCH = 100
MAX_POLL_SECONDS = 50

_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")


async def get_updates(world: World, params: Params) -> list[wire.Json]:
    if world.webhook.registration:
        raise conflict(
            "can't use getUpdates method while webhook is active; "
            "use deleteWebhook to delete the webhook first"
        )
    _choose_kinds(world, params)
    if offset := params.number("offset"):
        world.updates.confirm(offset)
    world.changed()
    return await world.updates.poll(MAX_BATCH, min(params.number("timeout"), MAX_POLL_SECONDS))


def set_webhook(world: World, params: Params) -> bool:
    url, secret = params.text("url"), params.text("secret_token")
    if not url:
        return delete_webhook(world, params)
    if not is_secure(world, url):
        raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
    if not _SECRET.fullmatch(secret):
        raise bad_request("secret token contains unallowed characters")
    _choose_kinds(world, params)
    if params.flag("drop_pending_updates"):
        world.updates.clear()
    world.updates.interrupt_poll(conflict("terminated by setWebhook request"))
    world.webhook.register(Registration(url, secret or None))
    return True


def delete_webhook(world: World, params: Params) -> bool:
    world.webhook.register(None)
    if params.flag("drop_pending_updates"):
        world.updates.clear()
    return True


def get_webhook_info(world: World, params: Params) -> wire.Json:
    registration, error = world.webhook.registration, world.webhook.last_error
    return wire.present(
        url=registration.url if registration else "",
        has_custom_certificate=False,
        pending_update_count=len(world.updates),
        allowed_updates=world.updates.allowed or None,
        last_error_message=error,
        last_error_date=world.webhook.last_error_date,
    )


def _choose_kinds(world: World, params: Params) -> None:
    kinds = params.values.get("allowed_updates")
    if isinstance(kinds, list):  # left out, the previous choice stands
        world.updates.allowed = kinds
