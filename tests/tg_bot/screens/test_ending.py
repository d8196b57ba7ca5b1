"""The ending, as each chat gets it."""

from core.lobby import match_view
from tests.support.driver import buttons, having, last, ratings_in, saying
from tg_bot.locales import language
from tg_bot.screens.pictures import draw_board
from tg_bot.screens.tables import nameplates
from tg_bot.store.records import LOG, log_id
from tg_bot.store.unit_of_work import UnitOfWork

FOUR_ITEMS = "bat apple ticket cheese"


async def first_escapes(play, group):
    people = await play.seats(group)
    laid = {0: FOUR_ITEMS, 1: "umbrella flashlight rat", 2: None}
    await play.arrange(group, hands={0: "bone"}, tables=laid)
    await play.tap(people[0], people[0].chat, "🎒")
    return people


def paragraph(message, heading):
    return next(part for part in message.text.split("\n\n") if heading in part).splitlines()[1:]


async def test_it_shows_the_last_move_the_score_and_each_change_of_rating(play):
    group, _ = await play.game()
    winner, second, third = (one.first_name for one in await first_escapes(play, group))
    ending = last(group)
    assert f"Last move: {winner} lays down the Bone" in ending.text
    score = [line.split(" · ") for line in paragraph(ending, "Score and rating")]
    assert [row[:2] for row in score] == [[winner, "1 win"], [second, "0 wins"], [third, "0 wins"]]

    await play.say(await play.host(group), group, "/top")
    top = [line.split(" · ") for line in ratings_in(last(group))]
    ratings = [int(row[1]) for row in top]
    assert [row[2] for row in score] == [f"{n} ({n - 1000:+})".replace("-", "−") for n in ratings]
    assert ratings[0] > 1000 > ratings[1] and "🥈" not in last(group).text


async def test_the_score_and_the_ratings_run_on_through_a_series(play):
    group, people = await play.game()
    await first_escapes(play, group)
    before = {
        line.split(" · ")[0]: line.split(" · ")[2] for line in paragraph(last(group), "Score")
    }
    for sign in ("🔁", "▶️"):
        await play.tap(people[0], group, sign)
    await first_escapes(play, group)

    rows = [line.split(" · ") for line in paragraph(last(group), "Score")]
    assert sum(int(wins.split()[0]) for _, wins, _ in rows) == 2
    for name, _, rating in rows:
        now, change = rating.replace("−", "-").split()
        assert int(now) - int(change.strip("()")) == int(before[name].split()[0])


async def test_in_private_it_says_how_i_did_and_the_winner_gets_their_picture(start_bot):
    play = await start_bot(board_style="picture")
    group, _ = await play.game()
    winner, survivor, zombie = (last(one.chat) for one in await first_escapes(play, group))

    assert "You lay down the Bone" in winner.text and "The win is yours" in winner.text
    assert "You finish with 2 of 5 items and 1 of 5 zombies." in survivor.text
    assert "finish as a zombie" in zombie.text and "You" not in last(group).text
    assert winner.photo == last(group).photo and not (survivor.photo or zombie.photo)


async def test_with_no_group_there_is_a_score_and_no_rating(play):
    _, people = await play.invitation()
    await play.tap(people[0], people[0].chat, "▶️")
    await play.play_out(people)
    score = paragraph(last(people[0].chat), "📊 Score\n")
    assert [line.split(" · ")[1:] for line in score] == [["1 win"], ["0 wins"], ["0 wins"]]


async def test_the_groups_board_offers_the_settings_and_the_end_to_those_who_may(play):
    group, (host, player, _) = await play.lobby()
    await play.tap(host, group, "▶️")
    board, bystander = having(group, "👀"), await play.bystander(group)
    assert "Only the host" in (await play.tap(player, board, "⚙️")).text
    assert "not playing" in (await play.tap(bystander, board, "🏳")).text
    await play.tap(host, board, "⚙️")
    assert buttons(last(group), "⏳")

    await play.tap(player, board, "🏳")
    assert saying(group, "End this game with no winner?")
    await play.tap(host, last(group), "🏳")
    assert "stopped" in last(group).text and "Score" not in last(group).text


async def test_the_winner_stays_in_sight_above_a_folded_score(play):
    group, _ = await play.game(7)
    winner = (await first_escapes(play, group))[0]
    for ending in (last(group), last(winner.chat)):
        (quote,) = (one for one in ending.content.entities if one.kind == "expandable_blockquote")
        in_sight, rest = ending.text[: quote.start], ending.text[quote.start :]
        assert "escapes and wins" in in_sight and in_sight.count("\n") <= 8
        assert rest.startswith("📊") and quote.end == len(ending.text)


async def test_a_loss_to_a_computer_ends_on_the_board_and_not_on_confetti(start_bot):
    play = await start_bot(board_style="picture")
    ann = await play.alone()
    me = (await play.stored(ann.chat)).match.seat_of(ann.id)
    rival = (me + 1) % 3
    await play.arrange(ann.chat, {me: "bone", rival: "bone"}, {rival: FOUR_ITEMS})
    await play.tap(ann, ann.chat, "🎒")

    lobby = await play.stored(ann.chat)
    match = match_view((await UnitOfWork(play.store).get(LOG, log_id(lobby.id, 1))).lobby)
    t = language("en")
    assert last(ann.chat).photo == draw_board(match.game, nameplates(match, t), t)
