"""Why a move or a deal is refused. The game that it was tried on stays as it was."""


class IllegalMove(ValueError):
    """The caller asked for something that the rules do not allow."""


class GameOver(IllegalMove):
    pass


class CardNotInHand(IllegalMove):
    pass


class WrongTarget(IllegalMove):
    """An item for someone else, a zombie for oneself, or a seat that has no table."""


class AlreadyOnTable(IllegalMove):
    pass


class HelicopterUnavailable(IllegalMove):
    """It is too early to call it, or it is part of this game already."""


class WrongPlayerCount(ValueError):
    pass
