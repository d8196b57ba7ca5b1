"""The exact outgoing messages of each change, in their order, with no Redis and no Telegram."""

from dataclasses import replace

from core.lobby import Actor, Presence, act, deadlines, intents
from core.lobby.presence import set_presence
from tests.core.lobbies import (
    ANN,
    BOB,
    CAT,
    DAN,
    GROUP,
    NOW,
    any_move,
    do,
    gathered,
    later,
    playing,
)
from tg_bot.chat.announce.scene_changes import messages_for
from tg_bot.chat.announce.windows import MAX_WINDOWS, Scene
from tg_bot.content import Links
from tg_bot.store.windows import THE_GROUP, Pane, Window

CHATS = {GROUP: "group"} | {person.id: person.name for person in (ANN, BOB, CAT, DAN)}


def between(before, after, events=(), windows=()):
    scene = Scene(before, tuple(windows))
    return list(messages_for(scene, scene.changed_to(after), events, Links("bot")))


def when(lobby, who, intent, windows=(), now=NOW):
    return between(lobby, *act(lobby, Actor(who), intent, now), windows)


def outline(outgoing):
    """Who gets what. `anew` is a new message in place of the slot's old one."""
    return [
        f"{CHATS[one.chat]} {'anew' if one.repost else one.act} {one.slot.partition(':')[2]}"
        for one in outgoing
    ]


def test_no_change_sends_nothing():
    windows = [Window(THE_GROUP, Pane.SETTINGS), Window(BOB.id, Pane.BOARD)]
    lobby = do(playing(ANN, BOB, CAT), BOB, intents.VoteToEnd())
    assert between(lobby, lobby, windows=windows) == []


def test_joining_edits_the_groups_lobby_or_each_friends_copy():
    assert outline(when(gathered(ANN), BOB, intents.Join())) == ["group show lobby"]
    assert outline(when(gathered(ANN, in_group=False), BOB, intents.Join())) == [
        "Ann show lobby",
        "Bob anew lobby",
    ]


def test_the_start_deals_and_then_tidies_up():
    lobby = gathered(ANN, BOB, CAT)
    outgoing = when(lobby, ANN, intents.Start(seed=1), [Window(THE_GROUP, Pane.SETTINGS)])
    first, second, third = (s.player.name for s in do(lobby, ANN, intents.Start(1)).match.seats)
    assert outline(outgoing) == [
        f"{second} notify deal",
        f"{third} notify deal",
        f"{first} show turn:1:0",
        "group show board:1",
        "group remove settings",
        "group remove lobby",
    ]
    assert not any(one.silent for one in outgoing)


def test_a_move_is_three_messages_and_one_for_each_private_board():
    lobby = playing(ANN, BOB, CAT)
    outgoing = when(lobby, *any_move(lobby), [Window(CAT.id, Pane.BOARD)])
    assert outline(outgoing) == [
        "Ann close turn:1:0",
        "Bob show turn:1:1",
        "group show board:1",
        "Cat refresh board",
    ]
    assert [one.calm for one in outgoing] == [False, False, True, True]


def test_a_move_is_told_from_its_events_and_not_from_the_notation():
    lobby = playing(ANN, BOB, CAT)
    who, intent = any_move(lobby)
    after, events = act(lobby, Actor(who), intent, NOW)
    game = replace(after.match.game, record="")
    blank = replace(after, match=replace(after.match, game=game))

    told = between(lobby, blank, events)[0]
    assert told == between(lobby, after, events)[0]
    assert told != between(lobby, after)[0]


def test_reminders_come_one_by_one_and_go_with_the_move():
    on_time = playing(ANN, BOB, CAT)
    reminded = deadlines.hurry(on_time)
    mentioned = deadlines.hurry(reminded)
    time_left = "Ann show turn:1:0"
    assert outline(between(on_time, reminded)) == ["Ann show reminder", time_left]
    assert outline(between(reminded, mentioned)) == [
        "Ann show reminder",
        "group show late",
        time_left,
    ]
    assert outline(when(mentioned, *any_move(mentioned)))[3:] == [
        "Ann remove reminder",
        "group remove late",
    ]


def test_a_vote_asks_those_who_may_vote_and_have_not():
    lobby = set_presence(playing(ANN, BOB, CAT, DAN), DAN.id, Presence.AWAY, NOW)
    assert outline(when(lobby, BOB, intents.VoteToEnd())) == [
        "group show question",
        "Ann show question",
        "Cat show question",
    ]


def test_a_setting_edits_each_open_panel_and_sends_none():
    lobby = gathered(ANN, BOB)
    slower = intents.Configure(replace(lobby.settings, turn_seconds=None))
    panels = [Window(THE_GROUP, Pane.SETTINGS), Window(ANN.id, Pane.SETTINGS)]
    assert outline(when(lobby, ANN, slower, panels)) == [
        "group refresh settings",
        "Ann refresh settings",
        "group show lobby",
    ]


def test_a_new_host_is_announced_and_the_old_ones_private_panel_closes():
    panel = [Window(ANN.id, Pane.SETTINGS)]
    assert outline(when(gathered(ANN, BOB), BOB, intents.TakeCrown(), panel, later(600))) == [
        "group notify host",
        "group show lobby",
        "Ann remove settings",
    ]


def test_someone_who_is_removed_hears_of_it_once():
    remove = intents.Remove(BOB.id)
    assert outline(when(gathered(ANN, BOB), ANN, remove)) == ["Bob notify seat", "group show lobby"]
    assert outline(when(playing(ANN, BOB, CAT), ANN, remove)) == [
        "Bob anew autopilot",
        "Ann show turn:1:0",
        "group show board:1",
    ]


def test_coming_back_swaps_the_notice_for_the_hand():
    away = set_presence(playing(ANN, BOB, CAT), BOB.id, Presence.AWAY, NOW)
    assert outline(when(away, BOB, intents.ComeBack())) == [
        "Bob anew hand",
        "Ann show turn:1:0",
        "group show board:1",
        "Bob remove autopilot",
    ]


def test_the_end_closes_everything_and_tells_all_who_had_not_left():
    lobby = do(playing(ANN, BOB, CAT), CAT, intents.Leave())
    windows = [Window(THE_GROUP, Pane.END_QUESTION), Window(BOB.id, Pane.BOARD)]
    assert outline(when(lobby, ANN, intents.End(), windows)) == [
        "group close board:1",
        "Bob close board",
        "Ann notify end:1",
        "Bob notify end:1",
        "group notify end:1",
        "Ann sweep turn:1:0",
        "Bob sweep sweep",
        "Cat sweep sweep",
        "group remove question",
        "Cat remove autopilot",
    ]


def test_one_window_too_many_takes_the_oldest_off_the_screen():
    boards = [Window(reader, Pane.BOARD) for reader in range(1, MAX_WINDOWS + 2)]
    full = Scene(playing(ANN, BOB, CAT), tuple(boards[:-1]))
    assert outline(messages_for(full, full.with_window(boards[-1]), (), Links("bot"))) == [
        "Ann remove board"
    ]
