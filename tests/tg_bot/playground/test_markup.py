"""HTML as Telegram reads it."""

import pytest
from telegram.error import BadRequest

TAGS = {
    "<b>x</b>": "bold",
    "<i>x</i>": "italic",
    '<a href="https://example.org">x</a>': "text_link",
    "<blockquote expandable>x</blockquote>": "expandable_blockquote",
    '<tg-time unix="1700000000">x</tg-time>': "date_time",
}


async def test_the_tags_that_the_bot_writes_are_understood(bot, ann):
    for html, kind in TAGS.items():
        sent = await bot.send_message(ann.id, html, "HTML")
        assert {entity.type for entity in sent.entities} == {kind}


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("one<br>two", 'unsupported start tag "br"'),
        ("я <3", "unclosed tag"),
        ("Ann <b", "unclosed tag"),
        ("<b>Ann", "unclosed tag"),
        ("<b/>Ann", "unclosed tag"),
        ("<!-- Ann -->", "unclosed tag"),
        ("Ann</b>", "unexpected end tag"),
        ("<b><i>Ann</b></i>", "unexpected end tag"),
        ("<span>Ann</span>", 'unsupported start tag "span"'),
    ],
)
async def test_bad_html_is_refused_with_the_reason(bot, ann, html, reason):
    with pytest.raises(BadRequest, match=f"(?i)can't parse entities: {reason}"):
        await bot.send_message(ann.id, html, "HTML")


async def test_an_escaped_name_shows_as_text(bot, ann):
    sent = await bot.send_message(ann.id, "&lt;b&gt; &amp; &#39;&#x1F9DF;&quot; & &nbsp;", "HTML")
    assert (sent.text, sent.entities) == ("<b> & '🧟\" & &nbsp;", ())


async def test_entities_are_measured_in_utf16_after_trimming(bot, ann):
    sent = await bot.send_message(ann.id, "\n 🧟🧟 <b>Dog 🦴</b> /rules", "HTML")
    assert list(sent.parse_entities().values()) == ["Dog 🦴", "/rules"]


async def test_a_link_mentions_someone_with_no_username(bot, bob, group):
    sent = await bot.send_message(group.id, f'<a href="tg://user?id={bob.id}">Bob</a>', "HTML")
    assert sent.entities[0].user.id == bob.id
    assert group.messages[-1].mentions == [bob.id]
