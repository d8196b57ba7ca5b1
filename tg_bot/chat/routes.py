"""Which handler serves which command and button."""

from collections.abc import Mapping, Sequence

from core.lobby import Refused, Why
from tg_bot.actions import settings as setting
from tg_bot.actions import table
from tg_bot.actions.buttons import Open
from tg_bot.actions.offers import ACTIONS, action_of
from tg_bot.actions.panels import InlineSource
from tg_bot.chat import during_game, information, lobbies, panes, settings
from tg_bot.chat.commands import Commands
from tg_bot.chat.request import Handler, Request

# A row of the action table is here only if the chat does more than perform it.
_ANYWHERE: dict[str, Handler] = {
    **{row.name: panes.open_pane for row in ACTIONS if row.opens},
    Open.NEW_GAME: lobbies.new_game,
    Open.BOARD: during_game.board,
    Open.LOG: during_game.send_log,
    Open.RULES: information.rules,
    table.JOIN.name: lobbies.join,
    table.LEAVE.name: lobbies.leave,
    table.START.name: lobbies.deal,
    table.START_ANYWAY.name: lobbies.deal,
    table.DUEL.name: lobbies.deal,
    table.START_WITH_COMPUTER.name: lobbies.deal,
    table.SPLIT.name: lobbies.deal,
    table.SPLIT_ANYWAY.name: lobbies.deal,
    table.REMATCH.name: lobbies.rematch,
    table.DEAL_AGAIN.name: lobbies.deal_again,
    table.TAKE_CROWN.name: settings.take_crown,
    **{move.name: during_game.play for move in table.MOVES},
    table.HAND.name: during_game.peek_at_hand,
    table.DISCARDS.name: during_game.look_through_discards,
    table.CLOSE_MENU.name: panes.close_menu,
    table.PAUSE.name: during_game.pause,
    table.COME_BACK.name: during_game.come_back,
    table.ASK_TO_END.name: during_game.ask_to_end,
    table.PLAY_ON.name: during_game.never_mind,
    setting.OPEN.name: settings.open_panel,
    setting.OPEN_GROUP.name: settings.open_group_panel,
    setting.BACK.name: settings.back_to_panel,
    setting.CLOSE.name: settings.close_panel,
    setting.LANGUAGES.name: settings.offer_languages,
    setting.LANGUAGE.name: settings.set_language,
}
_IN_PRIVATE: dict[str, Handler] = {
    Open.SOLO_SETTINGS: lobbies.set_up_again,
    Open.TURNING_POINT: during_game.send_turning_point,
    Open.FRIENDS: lobbies.invite_friends,
}


class Routes:
    """The chat's own, with those of the features."""

    def __init__(
        self,
        commands: Commands,
        in_group: Mapping[str, Handler],
        in_private: Mapping[str, Handler],
        inline: Mapping[str, Handler],
        inline_sources: Sequence[InlineSource],
    ) -> None:
        self.commands, self.inline, self.inline_sources = commands, inline, inline_sources
        self.in_group = {**_ANYWHERE, **in_group}
        self.in_private = {**_ANYWHERE, **_IN_PRIVATE, **in_private}

    def handler_for(self, request: Request) -> Handler | None:
        incoming, press = request.incoming, request.incoming.press
        if not incoming.in_group and incoming.chat != request.person.id:
            raise Refused(Why.NOT_YOUR_BUTTON)
        if incoming.inline and not (press and press.action in self.inline):
            raise Refused(Why.UNKNOWN_BUTTON)
        if not (incoming.query or press):
            return self.commands.handler(incoming.command, incoming.in_group)
        in_a_chat = self.in_group if incoming.in_group else self.in_private
        buttons = self.inline if incoming.inline else in_a_chat
        return (press and buttons.get(press.action)) or _perform


async def _perform(request: Request) -> None:
    if not (action := request.incoming.press and action_of(request.incoming.press)):
        raise Refused(Why.UNKNOWN_BUTTON)
    await request.perform(action)
