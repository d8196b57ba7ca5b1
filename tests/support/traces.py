"""Searching all of Redis for a person."""

import asyncio
import json
import re


def everything_in(client):
    """Each key with all that it holds, as text."""
    read = {
        "string": client.get,
        "hash": client.hgetall,
        "set": lambda key: sorted(client.smembers(key)),
        "zset": lambda key: client.zrange(key, 0, -1, withscores=True),
        "list": lambda key: client.lrange(key, 0, -1),
        "stream": client.xrange,
        "none": lambda key: "",  # it has just run out
    }
    return {key: json.dumps(read[client.type(key)](key)) for key in client.keys("*")}


def traces(client, person, *former_names):
    """The keys that have their id or any of their names, in the key's name or in its value."""
    names = "|".join(filter(None, (person.first_name, person.username, *former_names)))
    sign = re.compile(rf"{person.id}|(?<![A-Za-z])({names})(?![A-Za-z])")
    return [key for key, held in everything_in(client).items() if sign.search(f"{key} {held}")]


async def traces_after_pacing(client, person, *former_names):
    for key in client.keys(f"*:pace:{person.id}"):
        seconds = max(0, client.pttl(key)) / 1000
        assert seconds < 10
        await asyncio.sleep(seconds + 0.002)
    return traces(client, person, *former_names)
