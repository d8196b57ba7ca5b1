"""Limits and waits that no operator sets. `app.running` takes others, as tests need."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limit:
    burst: int
    per_second: float


@dataclass(slots=True)
class Allowance:
    limit: Limit
    full_at: float = 0

    def is_spent(self, now: float) -> bool:
        return self.full_at - now > (self.limit.burst - 1) / self.limit.per_second

    def take(self, now: float, weight: int = 1) -> bool:
        if self.is_spent(now):
            return False
        self.full_at = max(self.full_at, now) + weight / self.limit.per_second
        return True


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    # Chats and lobbies
    updates_of_a_person: Limit = Limit(burst=30, per_second=3)
    updates_of_a_group: Limit = Limit(burst=100, per_second=10)
    inline_queries: Limit = Limit(burst=60, per_second=10)  # of a person
    seats_of_a_person: int = 20
    invitations_of_a_person: int = 50
    lobbies_a_commit: int = 25
    subscribers_a_commit: int = 100
    people_in_a_group_record: int = 50  # ratings and subscriptions together
    topics_in_a_group_record: int = 20
    # For each call a second that Telegram allows. A game in chat makes about 0.75 of them.
    public_tables_in_chat: float = 0.5
    think_seconds: float = 4  # of a hard computer, with its start. Less than a timer's loan
    stuck_seconds: float = 60  # with one update or timer

    # Telegram
    connect_seconds: float = 5
    lookup_seconds: float = 3  # of a group's member
    lookup_rest_seconds: float = 1  # that each look-up of its admins earns a group
    most_rest_owed: float = 5  # beyond which the last answer serves
    pause_after_updates: float = 0.02  # so that those close together share a call and a write
    asking_seconds: float = 4.5  # Telegram can hold for 3 s even a poll that asks not to wait
    webhook_check_seconds: float = 5
    seconds_in_front: float = 5  # a failed try this long lets a turn behind it pass
    outage_seconds: float = 5
    stuck_after_failures: int = 7  # about 15 s
    deaf_seconds: float = 10  # Telegram hiccups often, and restarting the bot would not help

    # The HTTP server
    request_seconds: float = 10
    idle_seconds: float = 130  # Caddy keeps a connection for 120, and should be the one to close it
    anonymous_connections: int = 1100  # so a full backlog of pages drops none

    # The Mini App
    socket_messages: Limit = Limit(burst=60, per_second=10)
    replays: Limit = Limit(burst=10, per_second=0.2)
    hello_seconds: float = 5
    silence_seconds: float = 12
    confirm_seconds: float = 1  # a page that confirms its turn this soon has had all its time
    between_beats: float = 5
    fresh_frame_seconds: float = 3  # a beat this soon after a frame needs no answer
    unread_bytes: int = 256 * 2**10  # besides the longest frame, which may be a whole replay
    kernel_buffer_bytes: int = 64 * 2**10  # or it would hide a stalled reader's backlog
    reread_seconds: float = 10  # of a room's lobby, in case an event was missed
    spectators: int = 2_000
    steps_a_part: int = 50  # of a replay
    claims_at_once: int = 8  # beyond these a queue forms, while pages are still shown and heard
    patience_seconds: float = 8  # with Redis. Then a page is told to come back

    # The private Redis
    redis_start_seconds: float = 120  # it reads all its data first
    redis_socket_seconds: float = 3  # it makes one before it reads anything
    redis_retry_seconds: float = 5
    rewrite_check_seconds: float = 60

    # The automatic backup
    backup_check_seconds: float = 10
    between_backups: float = 300
    backup_pause_factor: float = 100  # times the last one's length, so that they cost little
    last_backup_seconds: float = 3  # at a stop, unless the old one would have to be deleted
    last_backup_within: float = 7  # of the 10 s in which a replica exits


LIMITS = Limits()
