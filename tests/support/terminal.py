"""What whoever runs the bot types and reads."""

import json
import re

from tests.support.servers import BotProcess


async def command(folder, *arguments, **settings):
    """Run `zombie-bot` to its end. Returns its exit code and all that it printed."""
    async with BotProcess(folder, *arguments, **settings) as process:
        return await process.ended(), process.output


async def complaint(folder, *arguments, **settings):
    """The one line with which `zombie-bot` fails."""
    code, output = await command(folder, *arguments, **settings)
    assert code == 1, output
    assert len(output.splitlines()) == 1, output
    return output


def log_of(process):
    return [json.loads(line) for line in process.output.splitlines() if line.startswith("{")]


def warnings_of(process):
    return [event["message"] for event in log_of(process) if event["level"] in ("warning", "error")]


async def page_of(playground):
    await playground.says("Ctrl+C")
    return re.search(r"http://\S+", playground.output)[0]
