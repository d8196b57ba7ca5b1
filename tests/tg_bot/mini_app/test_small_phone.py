"""Seven players with long names, on a screen of 320 by 568."""

import pytest
from playwright.async_api import expect

from tests.support.page_checks import CUT_OFF
from tests.support.pages import code_in

NAMES = {
    "ru": ("Валентина Петровна", "Константин", "Александра Сергеевна", "Мама", "Дедушка Вениамин"),
    "de": ("Maximiliane", "Hans-Joachim Schmidt", "Oma Wilhelmine", "Friederike", "Bartholomäus"),
}
COUNT_CONFETTI = """() => {
  window.confetti = 0;
  const count = () => (confetti += document.querySelectorAll(".confetti").length);
  new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
}"""
LINES_IN_SIGHT = """(name) => {
  const floor = name.closest(".seat").getBoundingClientRect().bottom;
  const lines = [...name.getClientRects()];
  return lines.every(({ bottom }) => bottom <= floor) && new Set(lines.map(({ top }) => top)).size;
}"""
IN_SIGHT = """(part) => {
  const { top, bottom } = part.getBoundingClientRect();
  return top >= 0 && bottom <= document.querySelector(".dock").getBoundingClientRect().top;
}"""


async def game_of_seven(play, language="en"):
    names = (*NAMES.get(language, NAMES["de"]), "Ed", "Flo")
    people = await play.people(7, names, language=language)
    group = await play.group(people)
    await play.gather(group, people)
    await play.tap(people[0], group, "▶️")
    return group, await play.seats(group)


async def after_two_moves(phones, language):
    """The third player's page, on their first turn."""
    play = phones.play
    group, people = await game_of_seven(play, language)
    tables = {2: "cheese dog pigeon", 3: "bone bat apple ticket miner", 4: "bride chef rocker rat"}
    await play.arrange(group, hands={0: "extinguisher", 1: "rat"}, tables=tables)
    await play.tap(people[0], people[0].chat, "🎒")
    await play.tap(people[1], people[1].chat, "🧟")
    await play.tap(people[1], people[1].chat, "🎯", "🧀")
    return await phones.open(people[2])


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize("text", ["100%", "200%"])
async def test_a_hint_hides_no_move_and_no_sentence_is_cut(phones, language, text):
    phone = await after_two_moves(phones, language)
    await phone.page.evaluate("size => document.documentElement.style.fontSize = size", text)
    await expect(phone(".advice")).to_contain_text("💡")
    await expect(phone(".news li:visible")).to_have_count(2)
    names = await phone(".seat .name").all_inner_texts()
    cut_off = await phone.page.evaluate(CUT_OFF)
    assert [part for part in cut_off if text == "100%" or part not in names] == []
    await expect(phone.playable.last).to_be_in_viewport(ratio=0.9)
    await phone.playable.first.click()
    await phone.targets.first.click()


async def test_a_zombie_on_a_table_shows_its_face_and_a_cancelled_pair_is_in_the_discards(phones):
    phone = await after_two_moves(phones, "en")
    dog = phone(".seat .is-dog")
    face, symbol = [await dog.locator(part).bounding_box() for part in (".portrait", ".symbol")]
    assert face["width"] > symbol["width"] > 8

    await phone.button("Discard pile: 2").click()
    await expect(phone(".pile li")).to_have_text(["CheeseCheese ×1", "RatRat ×1"])


async def test_the_helicopters_question_can_be_declined_and_waits_in_the_menu(phones):
    play = phones.play
    group, (first, second, *_) = await game_of_seven(play)
    await play.arrange(group, turns_taken=7 * 12)
    phone = await phones.open(second, link=phones.link(second, second.chat))
    await play.tap(first, first.chat, "🚁")
    await phone(".question").get_by_role("button", name="No").click()
    await play.move(first)
    await expect(phone.playable.first).to_be_visible()
    await expect(phone(".question")).to_have_count(0)
    await phone.button("Menu").click()
    await expect(phone("dialog [data-action=helicopter]")).to_contain_text("1/4")


async def test_the_winner_stays_in_sight_when_the_lobby_reopens(phones):
    play = phones.play
    group, (first, second, *_) = await game_of_seven(play)
    phone = await phones.open(second)
    await play.arrange(group, hands={0: "bone"}, tables={0: "bat apple ticket cheese"})
    await play.tap(first, first.chat, "🎒")
    await play.tap(first, group, "🔁")
    await expect(phone(".gathering")).to_be_visible()
    assert await phone.app.get_by_role("heading", name="and wins!").evaluate(IN_SIGHT)


async def test_a_new_deal_leaves_a_watcher_in_their_replay(phones):
    play = phones.play
    group, people = await play.game()
    watcher = await play.bystander(group)
    await play.follow(watcher, f"https://t.me/{play.tg.bot_username}?start=app_{code_in(group)}")
    phone = await phones.open(watcher)
    await play.play_out(people)
    await phone.button("Watch the replay").click()
    await phone.button("Next move").click()
    for sign in ("🔁", "▶️"):
        await play.tap(people[0], group, sign)
    await phone.button("Next move").click()
    await expect(phone(".stepper")).to_contain_text("Move 2 of")
    await phone.button("Back").click()
    await expect(phone(".seat.lit")).to_be_visible()


@pytest.mark.parametrize("winner", ["person", "computer"])
async def test_nobody_throws_confetti_for_a_computer(phones, winner):
    play = phones.play
    ann = await play.alone()
    me = (await play.stored(ann.chat)).match.seat_of(ann.id)
    ahead = me if winner == "person" else (me + 1) % 3
    hands = {ahead: "bone", me: "bone dog"}
    await play.arrange(ann.chat, hands, {ahead: "bat apple ticket cheese"})
    phone = await phones.open(ann, await phones.new(motion="no-preference"))
    await phone.page.evaluate(COUNT_CONFETTI)
    await phone.play("bone", me)
    await expect(phone.result).to_be_visible()
    assert bool(await phone.page.evaluate("confetti")) is (winner == "person")
    await expect(phone(".finale.night")).to_have_count(int(winner == "computer"))


@pytest.mark.parametrize("count", [3, 4])
async def test_beside_a_large_table_a_name_runs_on_and_no_word_is_broken(phones, count):
    play = phones.play
    people = await play.people(count, NAMES["ru"], language="ru")
    group = await play.group(people)
    await play.gather(group, people)
    await play.tap(people[0], group, "▶️")
    phone = await phones.open(people[1])
    for name in ("Валентина Петровна", "Александра Сергеевна"):
        assert await phone(".seat .name").filter(has_text=name).evaluate(LINES_IN_SIGHT) == 2
