"""A game in any chat: an invitation lobby that an inline message shows."""

from tg_bot.features import Feature
from tg_bot.features.inline import following, handlers, invitations

INLINE = Feature(
    inline_sources=[invitations.offer],
    inline=handlers.BUTTONS,
    reactions=[following.edit_messages],
)
