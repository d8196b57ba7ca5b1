"""/privacy: what is kept, and for how long. docs/data.md has the whole list."""

from dataclasses import replace

from tg_bot.actions.buttons import Open, Press, deep_link
from tg_bot.actions.panels import Caller, Panel
from tg_bot.chat.request import Request
from tg_bot.content import Button, Links, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.layout import bold, screen
from tg_bot.service.context import Context


async def show(context: Context, caller: Caller, press: Press) -> Panel:
    policy = _policy(context.setup.links, controls.delete_my_data(caller.t), caller.t)
    return Panel(Open.PRIVACY, policy, shown="once")


async def show_in_group(request: Request) -> None:
    links, t = request.context.setup.links, request.t
    in_private = deep_link(links.bot, Press(Open.PRIVACY))
    delete = replace(controls.delete_my_data(t), data=None, url=in_private)
    request.reply(Open.PRIVACY, _policy(links, delete, t))


def _policy(links: Links, delete: Button, t: Language) -> Screen:
    kept = (
        t("Until you delete them: your Telegram id, name, username and language."),
        t("As long: your seats, results, ratings, achievements and reminders."),
        links.has_public_tables
        and t("As long: your alias. Strangers at a public table see it, and nothing else of you."),
        t("For 30 days at most: the moves of a finished game."),
        t("For two weeks at most: your points in a week's table."),
        t("For good: a group's title and settings."),
    )
    return screen(
        bold("🔒 " + t("What I keep about you")),
        [f"• {line}" for line in kept if line],
        t("I keep nothing of what people say to each other."),
        t(
            "/forgetme in our private chat deletes your data. It cannot reach messages that are "
            "already in chats, or backups that whoever runs me has made by hand."
        ),
        rows=[[delete], controls.operators_links(links, t)],
    )
