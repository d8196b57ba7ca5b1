"""What Telegram makes a link of, unasked. It errs towards finding one: any ending is a domain."""

import re
from collections.abc import Iterator

_LABEL = r"[\w~\u200c\u200d-]+"
_DOMAIN = rf"(?:{_LABEL}\.)+[^\W\d_]{{2,}}(?!\w)"
_PATH = r"""(?:[:/?#][^\s<>"«»]*[^\s<>"«».,;:!?)])?"""
_OF_A_BOT = r"(?:@[A-Za-z0-9_]{3,32})?"

# Of two that begin at the same place, the first counts.
_PATTERNS = {
    "email": rf"(?<![\w.+-])[\w.+-]+@{_DOMAIN}",
    "url": rf"(?<![\w/#@])(?:(?:(?:https?|ftp)://)?{_DOMAIN}|(?:tg|ton)://\w+){_PATH}",
    "bot_command": rf"(?<![\w/<>])/[A-Za-z0-9_]{{1,64}}{_OF_A_BOT}(?![\w/<>])",
    "mention": r"(?<!\w)@[A-Za-z0-9_]{4,32}(?!\w)",
    "hashtag": r"(?<!\w)#(?=\w*[^\W\d_])\w+",
    "cashtag": r"(?<![\w$])\$[A-Z]{1,8}(?![\w$])",
    "phone_number": r"(?<![\w+])\+\d(?:[ ()-]*\d){6,14}(?!\d)",
}
_ANY = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))


def detect(text: str) -> Iterator[tuple[str, int, int]]:
    """Each with its kind of entity, its start and its end."""
    return ((found.lastgroup or "", *found.span()) for found in _ANY.finditer(text))
