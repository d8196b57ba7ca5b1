"""Today's deal: the same cards for everyone, a first try that counts, and each group's list."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.commands import Command
from tg_bot.chat.panels import in_chat
from tg_bot.features import Feature
from tg_bot.features.daily import handlers, panels, ranking, reminders, search, tries

DAILY = Feature(
    commands=[
        Command(
            "daily", lambda t: t("Today's deal"), handlers.rank_the_group, in_chat(handlers.show)
        )
    ],
    actions={
        Open.DAILY: handlers.show,
        panels.PLAY: handlers.play,
        panels.PAR: handlers.show_par,
        panels.REMIND: handlers.set_reminder,
    },
    on_page={Open.GROUPS_DAILY: handlers.rank_the_group_on_page},
    in_group={Open.DAILY: handlers.play_for_the_group},
    inline_sources=[handlers.offer_result],
    timers={
        search.TIMER: search.search,
        reminders.TIMER: reminders.send_due,
        tries.CARD_TIMER: handlers.refresh_card,
    },
    listeners=[tries.on_event, ranking.on_event],
    epilogues=[panels.epilogue],
    watch_checks=[tries.why_not_watch],
)
