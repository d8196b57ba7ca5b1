"""What the bot said to whoever runs it, and what Telegram said to the bot."""

import json

from tests.chaos.checks.secrecy import A_CARD

GREETINGS = ("@", "Add it to a group", "The bot listens on")


def is_clean(output, token):
    if token.partition(":")[2] in output:
        yield "the bot's output holds its token"
    for line in output.splitlines():
        if A_CARD.search(line) or not (line.startswith(GREETINGS) or _is_routine(line)):
            yield f"the bot wrote: {line}"


def holds_no_init_data(output, signatures):
    if any(signature in output for signature in signatures):
        yield "the bot's output holds initData"


def names_nobody(output, people):
    """A chat that keeps failing is logged by its id, for the operator alone."""
    if any(person.first_name in output or person.username in output for person in people):
        yield "the bot's output holds a name"


def draws_hardly_a_429(refusals, counts, journal):
    """On a network with jitter a call may overtake another, so one in a thousand is allowed."""
    refused = sum(times for why, times in refusals.items() if why.startswith("Too Many Requests"))
    calls = sum(times for how, times in counts.items() if how.startswith(("send", "edit", "del")))
    journal.counts["429s under flood limits"] += refused
    journal.counts["calls under flood limits"] += calls
    if refused > calls / 1000:
        yield f"Telegram said 429 to {refused} of {calls} calls"


def _is_routine(line):
    try:
        return json.loads(line)["level"] in ("info", "warning")
    except ValueError:
        return False
