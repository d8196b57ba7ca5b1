"""What the bot said to whoever runs it, and what Telegram said to the bot."""

import json

from tests.chaos.checks.secrecy import A_CARD

GREETINGS = ("@", "Add it to a group")


def is_clean(output, token):
    if token.partition(":")[2] in output:
        yield "the bot's output holds its token"
    for line in output.splitlines():
        if A_CARD.search(line) or not (line.startswith(GREETINGS) or _is_routine(line)):
            yield f"the bot wrote: {line}"


def draws_no_429(refusals):
    for description, times in refusals.items():
        if description.startswith("Too Many Requests"):
            yield f"Telegram said {times} times: {description}"


def _is_routine(line):
    try:
        return json.loads(line)["level"] in ("info", "warning")
    except ValueError:
        return False
