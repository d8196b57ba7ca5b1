"""The ladder's steps. docs/computers.md has how often a normal computer wins each."""

from core.challenges.terms import Terms
from core.computers import Level

_EASY, _NORMAL, _HARD = Level.EASY, Level.NORMAL, Level.HARD

LESSON = 1  # the step that teaches the game
# By number, which is stored.
STEPS = {
    1: Terms((_EASY, _EASY), quick=True),
    2: Terms((_EASY, _EASY)),
    3: Terms((_HARD,), quick=True),
    4: Terms((_EASY, _NORMAL), quick=True),
    5: Terms((_EASY, _NORMAL)),
    6: Terms((_NORMAL,) * 3),
    7: Terms((_NORMAL,) * 4, quick=True),
    8: Terms((_NORMAL,) * 6),
    9: Terms((_HARD, _HARD), quick=True),
    10: Terms((_HARD,) * 4, quick=True),
}
