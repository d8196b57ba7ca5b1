from core.lobby import Player
from core.results.ratings import Standing
from tg_bot.features.ratings.panels import top
from tg_bot.locales import language


def test_equal_ratings_share_a_place_and_no_medal():
    skills = {"Ann": 30, "Bob": 20, "Cat": 20, "Dan": 10}
    rows = [(Player(id, name), Standing(mu)) for id, (name, mu) in enumerate(skills.items(), 1)]
    lines = top(rows, language("en")).html.split("\n\n")[1].splitlines()
    assert [line.split(" · ")[0] for line in lines] == ["🥇 Ann", "2. Bob", "2. Cat", "4. Dan"]
