"""What our own sends found out."""

from dataclasses import replace

from core.lobby import Presence
from core.lobby.presence import set_presence
from tg_bot.announce.turns import turn_post
from tg_bot.service import groups, people
from tg_bot.service.context import Context
from tg_bot.store.posts import Act, Report, Trouble
from tg_bot.store.records import PERSON


async def on_report(context: Context, report: Report) -> None:
    post = report.post
    lobby = await context.catch_up(post.lobby)
    if report.new_chat:
        await groups.migrate(context, post.chat, report.new_chat)
        if post.act is Act.NOTIFY:
            context.work.post(replace(post, chat=report.new_chat))
    elif report.trouble is Trouble.REJECTED:
        if lobby and (awaited := turn_post(lobby)) and awaited.slot == post.slot:
            await context.save(set_presence(lobby, post.chat, Presence.AWAY, context.now))
    elif post.chat < 0:
        place = lobby and lobby.place
        if lobby and place and (place.chat, place.topic) == (post.chat, post.topic):
            await groups.cut_off(context, lobby)
    else:
        person = await context.work.get(PERSON, post.chat)
        if not (person and person.reachable_since and person.reachable_since > report.at):
            await people.lose(context, post.chat, deleted=report.trouble is Trouble.DEACTIVATED)
