"""Every open page holds a file, and systemd, Docker and macOS start us with 1,024 or fewer."""

import resource
from contextlib import suppress

_WANTED = (10_240, 65_536)  # macOS may refuse more than the first, whatever its hard limit says


def allow_many_sockets() -> None:
    """Processes that are started later inherit it."""
    for wanted in _WANTED:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
