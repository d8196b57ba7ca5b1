"""What each format adds is read back from the fixtures of its release."""

from dataclasses import replace

import pytest

from core.lobby import Actor, Player, intents
from core.lobby.state import VoteStart
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, do, gathered, playing
from tests.support.challenges import challenge_lobby, make, moves_to_par
from tests.support.driver import CHOICES, having, last, saying
from tests.support.moments import restore_saved, saved_record
from tests.support.nights import CROWD, play_game, players, side_games
from tg_bot.content import DeferredRender, Subject
from tg_bot.features.daily.storage import DEAL, REMINDER
from tg_bot.store.outgoing import OUTGOING, REPORT, Act, Outgoing, Report, Trouble
from tg_bot.store.records import LOBBY, LOG
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.store.windows import THE_GROUP, WINDOWS, Pane


def test_a_vote_of_format_1_counts_from_the_lobbys_last_change():
    lobby = saved_record(LOBBY, 1, "vote")
    assert lobby.match.end_votes
    assert lobby.match.end_vote_began == VoteStart(lobby.touched.clock, lobby.match.turn_number)
    assert saved_record(LOBBY, 1, "paused").match.end_vote_began is None


def test_all_that_format_2_adds_is_read_back():
    lobby, windows = saved_record(LOBBY, 2, "mid-game"), saved_record(WINDOWS, 2, "mid-game")
    assert [player.name for player in lobby.barred] == ["Dan"]
    assert (lobby.match.played_for, lobby.match.end_vote_began.turn_number) == ((7,), 9)
    assert [(window.reader == THE_GROUP, window.pane) for window in windows] == [
        (True, Pane.END_QUESTION),
        (False, Pane.BOARD),
    ]


GAME = playing(ANN, BOB, CAT)


@pytest.mark.parametrize(
    "lobby",
    [
        do(gathered(), Actor(Player(7, "Hal")), intents.Open()),
        do(GAME, ADMIN, intents.Remove(BOB.id, for_good=True)),
        do(GAME, BOB, intents.VoteToEnd()),
        do(GAME, ADMIN, intents.PauseGame()),
        replace(GAME, match=replace(GAME.match, played_for=(0,))),
    ],
    ids=["opener", "kept out", "vote", "admin's pause", "autopilot's move"],
)
def test_what_format_2_adds_is_written_and_read_back(lobby):
    assert LOBBY.read("", LOBBY.write(lobby)) == lobby


def test_a_logs_changes_of_rating_are_read_back_and_an_older_log_has_none():
    changes = saved_record(LOG, 3, "mid-game").ratings
    assert [change.before for change in changes] == [1000] * 3
    assert sorted(change.after > 1000 for change in changes) == [False, False, True]
    assert (
        saved_record(LOG, 1, "mid-game").ratings == saved_record(LOG, 2, "mid-game").ratings == ()
    )


@pytest.mark.parametrize(
    "outgoing",
    [
        *(
            Outgoing(1, "a", Act.SHOW, DeferredRender(subject, "en"))
            for subject in (Subject.TURN, Subject.DEAL, Subject.HAND)
        ),
        Outgoing(1, "a", Act.SWEEP),
    ],
)
def test_the_messages_that_format_3_adds_are_written_and_read_back(outgoing):
    for kind, value in ((OUTGOING, outgoing), (REPORT, Report(Trouble.CLOSED, outgoing, 0))):
        assert kind.read("", kind.write(value)) == value


@pytest.mark.slow
async def test_a_choice_of_text_and_the_trails_are_read_back(play, tg):
    group, people = await restore_saved(play, 3, "mid-game")
    for person in people:
        await play.say(person, person.chat, "/hand")
    assert [bool(last(person.chat).photo) for person in people] == [True, False, True]

    await play.say(people[0], group, "/endgame")
    await play.tap(people[0], group, "🏳")
    swept = {c.chat_id for c in tg.calls if min(c.params.get("message_ids", [1000])) < 1000}
    assert swept == {person.id for person in people}
    assert not any(having(person.chat, *CHOICES) for person in people) and saying(group, "stopped")


@pytest.mark.slow
async def test_a_saved_cup_goes_on_to_its_champion(play):
    group, people = await restore_saved(play, 5, "cup", CROWD[:8])
    for person in people:
        await play.say(person, person.chat, "/hand")

    for _ in ("the second heat", "the final"):
        (game,) = await side_games(play, group)
        await play_game(play, players(play, game))
    assert "wins the cup" in last(group).text


@pytest.mark.slow
async def test_a_game_stored_by_the_first_release_gets_a_line_and_a_game_beside_it(play, tg):
    group, old_hands = await restore_saved(play, 1, "mid-game")
    guests = await play.people(8, CROWD)
    for guest in guests:
        tg.join(guest, group)
        await play.say(guest, group, "/join")
    await play.tap(guests[0], group, "▶️", "another")
    for person in old_hands:
        await play.say(person, person.chat, "/hand")

    await play_game(play, old_hands)
    await play_game(play, guests)
    assert saying(group, "🛒 Mall\n\n🏆") and saying(group, "🏥 Hospital\n\n🏆")


@pytest.mark.slow
async def test_a_saved_try_counts_for_its_day_and_a_saved_step_goes_on(play):
    _, (ann, bob, cat) = await restore_saved(play, 6, "challenges")
    day = (await challenge_lobby(play, bob)).challenge.day
    deal = await UnitOfWork(play.store).get(DEAL, day)
    assert await UnitOfWork(play.store).get(REMINDER, ann.id)

    for person in (bob, cat):
        await play.say(person, person.chat, "/hand")
    await make(play, bob, moves_to_par(deal)[3:])
    assert "That is par!" in last(bob.chat).text and "You beat 0%" in last(bob.chat).text
    assert await play.play_out([cat]) and "1. First steps" in last(cat.chat).text


@pytest.mark.slow
async def test_a_saved_removal_still_keeps_someone_from_the_crown(play):
    group, people = await restore_saved(play, 7, "mid-game")
    ann, bob, cat = people
    for person in people:
        await play.say(person, person.chat, "/hand")
    await play.say(cat, group, "/board")
    await play.doze_off(ann, people)
    assert "has removed you" in (await play.tap(bob, group, "👑")).text


def test_a_window_knows_that_an_admin_opened_it_and_an_older_one_does_not():
    (window,) = (one for one in saved_record(WINDOWS, 8, "mid-game") if one.reader != THE_GROUP)
    assert window.pane is Pane.SETTINGS and window.is_admin
    assert not any(one.is_admin for one in saved_record(WINDOWS, 2, "mid-game"))


def test_all_that_format_9_adds_is_read_back():
    lobby, (window,) = saved_record(LOBBY, 9, "mid-game"), saved_record(WINDOWS, 9, "mid-game")
    assert [player.name for player in lobby.players if not player.has_chat] == ["Dan"]
    assert window.pane is Pane.PLAYERS
    assert all(player.has_chat for player in saved_record(LOBBY, 8, "mid-game").players)


def test_a_logs_turning_point_is_read_back_and_an_older_log_has_none():
    log = saved_record(LOG, 10, "alone")
    assert log.turning_point.view_in(log.lobby.running.game).round == 6
    assert saved_record(LOG, 9, "mid-game").turning_point is None
