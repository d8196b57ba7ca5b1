"""Looking into the Redis that the bot runs for itself."""

import psutil
import redis


def ask(url, *words):
    with redis.Redis.from_url(url, decode_responses=True, protocol=2) as client:
        return client.execute_command(*words)


def process_at(url):
    return psutil.Process(ask(url, "INFO")["process_id"])


def answers(url):
    try:
        return ask(url, "PING")
    except redis.ConnectionError:
        return False


def appended_to(data_dir):
    """Redis 7 has several files, and earlier ones a single one."""
    (file,) = (data_dir / "redis").rglob("appendonly*.aof")
    return file


def copies(data_dir):
    return sorted((data_dir / "redis" / "damaged").glob("*"))
