"""🌍 Public tables: a queue of strangers, their aliases, and the table of the week."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.commands import Command
from tg_bot.chat.panels import in_chat
from tg_bot.features import Feature
from tg_bot.features.public import handlers, matchmaking, panels, queue, results

PUBLIC = Feature(
    commands=[Command("top", panels.week_title, in_private=in_chat(results.show_week))],
    actions={panels.WEEK: results.show_week},
    on_page={
        Open.ANYONE: handlers.join_on_page,
        panels.WAIT: handlers.look_on_page,
        panels.LEAVE: handlers.leave,
    },
    in_private={Open.ANYONE: handlers.join_in_chat, panels.LEAVE: handlers.leave_in_chat},
    timers={queue.MATCH_TIMER: matchmaking.match, queue.WAKE_TIMER: matchmaking.wake},
    reactions=[results.count],
    listeners=[results.on_event],
    epilogues=[panels.epilogue],
)
