"""A message's entities as a tree."""

from tg_bot.playground.markup import parse_html
from tg_bot.playground.page.snapshot import spans


def span(kind, *children, **fields):
    return {"kind": kind, "children": list(children), **fields}


def test_styles_nest_as_they_were_written():
    assert spans(parse_html("🧟 <b>Dog <i>bites</i></b>!")) == [
        "🧟 ",
        span("bold", "Dog ", span("italic", "bites")),
        "!",
    ]


def test_a_bare_address_becomes_a_link_without_the_full_stop():
    link = span("url", "t.me/a_bot?start=1")
    assert spans(parse_html("Open t.me/a_bot?start=1.")) == ["Open ", link, "."]


def test_a_link_holds_no_other_link():
    html = '<a href="https://example.org">see /rules</a>'
    assert spans(parse_html(html)) == [span("text_link", "see /rules", url="https://example.org")]


def test_a_command_that_runs_out_of_a_tag_loses_no_text():
    assert spans(parse_html("<b>See /ru</b>les")) == [
        span("bold", "See ", span("bot_command", "/ru")),
        "les",
    ]
