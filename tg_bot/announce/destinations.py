"""Where a lobby's screens go, and the posts that show the lasting ones."""

from dataclasses import dataclass, replace

from core.lobby import Lobby, Player, match_view, without_secrets
from tg_bot.content import Recipe, Screen, Subject
from tg_bot.locales import Language, language
from tg_bot.screens.lobby import lobby_screen
from tg_bot.screens.turn import turn, waiting
from tg_bot.store.posts import Act, Post


@dataclass(frozen=True, slots=True)
class Destination:
    chat: int
    topic: int | None
    t: Language

    def post(
        self, lobby: Lobby, purpose: str, act: Act, content: Screen | Recipe | None = None
    ) -> Post:
        return Post(self.chat, f"{lobby.id}:{purpose}", act, content, self.topic, lobby.id)

    def notify(self, lobby: Lobby, purpose: str, content: Screen | Recipe) -> Post:
        return self.post(lobby, purpose, Act.NOTIFY, content)

    def show_anew(self, lobby: Lobby, purpose: str, content: Screen) -> Post:
        return replace(self.post(lobby, purpose, Act.SHOW, content), repost=True)

    def remove(self, lobby: Lobby, purpose: str) -> Post:
        return self.post(lobby, purpose, Act.REMOVE)

    def recipe(self, lobby: Lobby, subject: Subject) -> Recipe:
        return Recipe(subject, self.t.code, lobby.id, lobby.games)


def private(player: Player) -> Destination:
    return Destination(player.id, None, language(player.language))


def group(lobby: Lobby) -> Destination | None:
    place = lobby.place
    return (
        Destination(place.chat, place.topic, language(lobby.settings.language)) if place else None
    )


def audience(lobby: Lobby) -> list[Destination]:
    """Where something is told to the whole lobby: its group, or else each person's chat."""
    address = group(lobby)
    return [address] if address else [private(person) for person in lobby.people]


def lobby_post(lobby: Lobby, to: Destination, bot: str) -> Post:
    return to.post(lobby, "lobby", Act.SHOW, lobby_screen(without_secrets(lobby), bot, to.t))


def board_post(lobby: Lobby, to: Destination) -> Post:
    # A private board is a snapshot, so there one slot serves every game.
    purpose = f"board:{lobby.games}" if to.chat < 0 else "board"
    return replace(to.post(lobby, purpose, Act.SHOW, to.recipe(lobby, Subject.BOARD)), silent=True)


def main_post(lobby: Lobby, to: Destination, bot: str) -> Post:
    """The board, or between games the lobby, at the bottom of a chat."""
    post = board_post(lobby, to) if lobby.match else lobby_post(lobby, to, bot)
    return replace(post, repost=True)


def turn_purpose(lobby: Lobby) -> str | None:
    """What the awaited turn's slot is called, or None when no person is awaited."""
    match = lobby.match
    if match and not match.ending and match.on_turn.is_attended:
        return f"turn:{lobby.games}:{match.game.turns_taken}"
    return None


def turn_post(lobby: Lobby) -> Post | None:
    purpose = turn_purpose(lobby)
    if not purpose:
        return None
    to = private(lobby.running.on_turn.player)
    return to.post(lobby, purpose, Act.SHOW, turn(match_view(lobby, lobby.running.game.turn), to.t))


def hand_post(lobby: Lobby, player: Player) -> Post:
    """A player's turn if it is theirs, and otherwise their hand, at the bottom of their chat."""
    awaited, to = turn_post(lobby), private(player)
    if awaited and awaited.chat == player.id:
        return replace(awaited, repost=True)
    seen = match_view(lobby, lobby.running.seat_of(player.id))
    return to.notify(lobby, "hand", waiting(seen, to.t))
