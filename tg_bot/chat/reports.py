"""What our own sends found out."""

from dataclasses import replace

from core.lobby import Lobby
from core.lobby.state import DAY
from tg_bot.chat import greeting
from tg_bot.chat.announce import notices
from tg_bot.chat.announce.turns import turn_post
from tg_bot.service import groups, people
from tg_bot.service.computers import move_for_them
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Act, Post, Report, Trouble
from tg_bot.store.records import PERSON


async def on_report(context: Context, report: Report) -> None:
    post = report.post
    lobby = await context.catch_up(post.lobby)
    if report.new_chat:
        await groups.migrate(context, post.chat, report.new_chat)
        if post.act is Act.NOTIFY:
            context.work.post(replace(post, chat=report.new_chat))
    elif report.trouble is Trouble.REJECTED and not (post.chat < 0 and post.act is Act.SHOW):
        if lobby and (awaited := turn_post(lobby)) and awaited.slot == post.slot:
            await _keep_the_game_going(context, lobby, post)
    elif post.chat < 0:
        place = lobby and lobby.place
        if lobby and place and (place.chat, place.topic) == (post.chat, post.topic):
            await groups.cut_off(context, lobby)
        elif _is_greeting(post):
            await greeting.went_unheard(context, post.chat)
    else:
        person = await context.work.get(PERSON, post.chat)
        if not (person and person.reachable_since and person.reachable_since > report.at):
            await people.lose(context, post.chat, deleted=report.trouble is Trouble.DEACTIVATED)


async def _keep_the_game_going(context: Context, lobby: Lobby, turn: Post) -> None:
    """A turn was refused, and we do not know why. The timer sends it again until its time is up.

    Then others wait no longer. The move is made for its player, who has missed nothing.
    """
    match, allowed = lobby.running, lobby.settings.turn_seconds or DAY
    if lobby.solo or match.pause or context.now.clock < match.turn.runs_from + allowed:
        return
    if (await context.work.slot(turn.chat, turn.slot)).message is None:
        await context.save(*await move_for_them(context, lobby, asked=True))


def _is_greeting(post: Post) -> bool:
    return post.slot == notices.greeting(post.chat, post.topic, "en").slot
