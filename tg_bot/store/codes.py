"""The names that games have in links and on pages. A lobby's id would invite, and a code does not.

A code's first half leads to the lobby, and its second half is of one game there. Both are digests
of an id that cannot be guessed, so a code tells neither that id nor another game's code.
"""

from base64 import urlsafe_b64encode
from functools import lru_cache
from hashlib import sha256

from tg_bot.store.formats import Kind

HALF = 8

CODE = Kind("code", str)  # a lobby's id, by its half of a code


def lobby_half(lobby_id: str) -> str:
    return _digest(f"lobby {lobby_id}")


def game_code(lobby_id: str, game: int) -> str:
    return lobby_half(lobby_id) + _digest(f"game {game} of {lobby_id}")


@lru_cache(maxsize=4096)
def _digest(text: str) -> str:
    return urlsafe_b64encode(sha256(text.encode()).digest()).decode()[:HALF]
