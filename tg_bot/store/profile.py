"""Which command menus and descriptions Telegram already has, so that a restart sends none."""

from tg_bot.store.connection import Store

RESEND_AFTER_SECONDS = 7 * 24 * 3600


async def published(store: Store) -> str | None:
    digest: str | None = await store.command("GET", f"{store.prefix}profile")
    return digest


async def note_published(store: Store, digest: str) -> None:
    await store.command("SET", f"{store.prefix}profile", digest, "EX", RESEND_AFTER_SECONDS)
