"""HTML as Telegram reads it."""

import pytest
from telegram.error import BadRequest

TAGS = {
    "<b>x</b><strong>x</strong>": "bold",
    "<i>x</i><em>x</em>": "italic",
    "<u>x</u><ins>x</ins>": "underline",
    "<s>x</s><strike>x</strike><del>x</del>": "strikethrough",
    '<a href="https://example.org">x</a>': "text_link",
    "<code>x</code>": "code",
    "<pre>x</pre>": "pre",
    "<blockquote>x</blockquote>": "blockquote",
    "<blockquote expandable>x</blockquote>": "expandable_blockquote",
    '<tg-spoiler>x</tg-spoiler><span class="tg-spoiler">x</span>': "spoiler",
    '<tg-emoji emoji-id="5">🧟</tg-emoji>': "custom_emoji",
    '<tg-time unix="1700000000">x</tg-time>': "date_time",
}


async def test_every_tag_and_its_synonyms_are_understood(bot, ann):
    for html, kind in TAGS.items():
        sent = await bot.send_message(ann.id, html, "HTML")
        assert {entity.type for entity in sent.entities} == {kind}


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("one<br>two", 'unsupported start tag "br" at byte offset 3'),
        ("я <3", "unclosed start tag at byte offset 3"),
        ("<b>Ann", 'can\'t find end tag corresponding to start tag "b"'),
        ("Ann</b>", "unexpected end tag"),
        ("<b><i>Ann</b></i>", "unmatched end tag"),
        ("<span>Ann</span>", 'tag "span" must have class'),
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
