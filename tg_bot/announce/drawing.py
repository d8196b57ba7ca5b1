"""What a `Recipe` turns into, given the game as it is when the post is sent."""

from core.game import PRINTED_RULES
from core.lobby import match_view
from core.results.story import story_of
from tg_bot.content import Drawn, Recipe, Subject
from tg_bot.locales import language
from tg_bot.screens.board import board
from tg_bot.screens.ending import ending, game_log
from tg_bot.screens.rules import how_to_play
from tg_bot.store.records import Log


def draw_rules(recipe: Recipe) -> Drawn:
    return how_to_play(language(recipe.language), recipe.goal or PRINTED_RULES.goal)


def draw_game(recipe: Recipe, log: Log, bot: str, in_group: bool, photos_allowed: bool) -> Drawn:
    lobby, seen, t = log.lobby, match_view(log.lobby), language(recipe.language)
    as_picture = photos_allowed and lobby.settings.pictures
    if recipe.subject is Subject.BOARD:
        return board(seen, bot, t, in_group, as_picture)
    story = story_of(lobby.running.game)
    if recipe.subject is Subject.LOG:
        return game_log(seen, story, t)
    # A group's players see the winner's picture there, so their own copy is text.
    as_picture = as_picture and in_group == bool(lobby.place)
    return ending(seen, story, log.earned, t, in_group, as_picture, recipe.seat)
