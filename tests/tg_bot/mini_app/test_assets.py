import re
from base64 import b64encode
from contextlib import AsyncExitStack
from hashlib import sha256

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from yarl import URL

from core import Card
from tests.support.messages import extract
from tg_bot.locales import codes, language
from tg_bot.mini_app.assets import TELEGRAM_SCRIPT, Assets
from tg_bot.screens.pictures import palette

PUBLIC = "https://zombies.example:8443/games/app"


@pytest.fixture
async def site():
    """Serves the assets of an address, on loopback."""
    async with AsyncExitStack() as stack:

        async def serve(url=PUBLIC, in_playground=False):
            assets, app = Assets(url, in_playground), web.Application()

            async def answer(request):
                return await assets.serve(request, request.match_info["tail"])

            app.router.add_get(URL(url).raw_path.rstrip("/") + "/{tail:.*}", answer)
            return await stack.enter_async_context(TestClient(TestServer(app)))

        yield serve


async def text(client, path):
    response = await client.get(path)
    assert response.status == 200, path
    return await response.text()


async def linked(client, page="/games/app/"):
    return re.findall(r'(?:href|src)="(/[^"]*)"', await text(client, page))


async def folder(client):
    return next(p for p in await linked(client) if p.endswith("/main.js")).removesuffix("/main.js")


async def own_script(client, page):
    """The hash of the one script that is inside the page."""
    [script] = filter(
        None, re.findall(r"(?s)<script[^>]*>(.*?)</script>", await text(client, page))
    )
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


async def policy(client, page):
    header = (await client.get(page)).headers["Content-Security-Policy"]
    return dict(directive.split(" ", 1) for directive in header.split("; "))


@pytest.mark.parametrize("path", ["", "/app", "/games/app"])
async def test_the_first_load_is_at_most_300_kb_even_uncompressed(site, path):
    client = await site(f"https://zombies.example{path}")
    files = set(await linked(client, f"{path}/"))
    main = next(file for file in files if file.endswith("/main.js"))
    # The reader's language may turn out to be another than Telegram's.
    files |= {f"{path}/", *(main.replace("main.js", f"words/{tag}.json") for tag in ("ru", "uk"))}

    assert sum([len((await text(client, file)).encode()) for file in files]) <= 300_000


async def test_a_release_is_cached_for_ever_but_not_the_page_that_names_it(site):
    client = await site()
    page = await client.get("/games/app/")
    script = await client.get(f"{await folder(client)}/main.js")

    assert page.headers["Cache-Control"] == "no-cache"
    assert "immutable" in script.headers["Cache-Control"]
    assert script.content_type == "text/javascript"


async def test_a_page_of_another_release_gets_its_files_but_may_not_keep_them(site):
    response = await (await site()).get("/games/app/0123456789ab/main.js")

    assert (response.status, response.headers["Cache-Control"]) == (200, "no-store")


async def test_files_are_packed_only_for_a_client_that_can_unpack_them(site):
    client = await site()
    path = f"{await folder(client)}/styles/art.css"
    packed = await client.get(path)
    plain = await client.get(path, headers={"Accept-Encoding": "identity"})

    assert packed.content_length < plain.content_length / 2
    assert await packed.text() == await plain.text()


@pytest.mark.parametrize(
    "name",
    ["index.html", "frames.d.ts", "views", "..%2Fassets.py", "words/..%2Fen.json", "main.js/"],
)
async def test_nothing_else_is_served(site, name):
    client = await site()
    response = await client.get(URL(f"{await folder(client)}/{name}", encoded=True))

    assert response.status == 404


async def test_the_policy_lets_in_telegram_and_nobody_else(site):
    client = await site()

    assert await policy(client, "/games/app/") == {
        "default-src": "'none'",
        "script-src": f"'self' {TELEGRAM_SCRIPT} {await own_script(client, '/games/app/')}",
        "style-src": f"'self' 'sha256-{b64encode(sha256(b'').digest()).decode()}'",
        "img-src": "data:",
        "connect-src": "'self' wss://zombies.example:8443",
        "base-uri": "'none'",
        "form-action": "'none'",
        "frame-ancestors": "https://web.telegram.org https://webk.telegram.org"
        " https://weba.telegram.org https://webz.telegram.org",
    }
    assert f'<script async src="{TELEGRAM_SCRIPT}">' in await text(client, "/games/app/")


async def test_the_playground_neither_names_nor_allows_telegram(site):
    client = await site("http://127.0.0.1:8000/app", in_playground=True)
    rules = await policy(client, "/app/")

    assert rules["script-src"] == f"'self' {await own_script(client, '/app/')}"
    assert rules["frame-ancestors"] == "'self'"
    assert "telegram.org" not in await text(client, "/app/")


@pytest.mark.parametrize(("tag", "code"), [("ru", "ru"), ("pt-BR", "pt"), ("tlh", "en")])
async def test_words_come_in_the_closest_language(site, tag, code):
    client = await site()
    book = await (await client.get(f"{await folder(client)}/words/{tag}.json")).json()

    assert book["language"] == code
    assert set(book["cards"]) == set(Card)


async def test_the_page_has_every_word_that_it_says_and_no_other(site):
    client = await site()
    said = {
        message.id
        for message in extract()
        if any(file.endswith(".js") for file, _ in message.locations)
    }

    assert "Round {number}" in said
    for code in codes():
        book = await (await client.get(f"{await folder(client)}/words/{code}.json")).json()
        assert book["words"].keys() == said
        assert book["words"]["Round {number}"] == language(code)(
            "Round {number}", number="{number}"
        )


async def test_every_card_is_drawn_on_the_backing_that_it_has_in_the_pictures(site):
    client = await site()
    rules = (await text(client, f"{await folder(client)}/styles/art.css")).splitlines()

    for card in Card:
        own = "".join(rule for rule in rules if re.search(rf"\.is-{card}[,{{]", rule))
        assert f"--backing:{palette.BACKINGS[card.symbol]}" in own
        assert ("--figure:" in own) == card.is_zombie
