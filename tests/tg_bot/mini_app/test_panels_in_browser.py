"""The page can show any panel, also those to which only the chat has a button."""

from playwright.async_api import expect

from tests.support.browser import node_file
from tests.support.page_checks import SERIOUS, THEMES

PRESS_INSTEAD = """(data) => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const isPress = JSON.parse(text).type === "press";
    if (isPress) WebSocket.prototype.send = send;
    send.call(this, isPress ? JSON.stringify({ type: "press", data }) : text);
  };
}"""
CUT_OFF_OR_EMPTY = """() => [...document.querySelectorAll(".sheet :is(h2, li, button, div)")]
  .filter((part) => {
    const { left, right, height } = part.getBoundingClientRect();
    return left < 0 || right > innerWidth || !height;
  })
  .map((part) => part.outerHTML)"""


async def test_statistics_languages_and_turn_styles_fit_the_smallest_phone(phones):
    play, phone, faults = phones.play, await phones.new(), []
    _, people = await play.game(3)
    link = phones.link(people[0])
    await play.play_out(people)
    await phone.page.add_init_script(path=node_file("axe-core/axe.min.js"))
    await phones.open(people[0], phone, link)

    for name in ("stats", "lang", "turns"):
        await phone.page.evaluate(PRESS_INSTEAD, f"{name}::0:0:")
        await phone.button("Menu").click()
        await phone.button("The ladder").click()
        await expect(phone(".sheet h2").first).not_to_have_text("Menu")
        faults += await phone.page.evaluate(CUT_OFF_OR_EMPTY)
        for colour in THEMES.values():
            await phone.hear("theme_changed", theme_params={"bg_color": colour})
            faults += await phone.page.evaluate(SERIOUS)
        await phone.button("Turns as text" if name == "turns" else "Back").click()
    await expect(phone.button("Turns as text ✓")).to_be_visible()
    assert faults == []
