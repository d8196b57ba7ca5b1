"""What the bot counts, for Prometheus. docs/operations.md says what to watch."""

from prometheus_client import Counter, Gauge, Histogram

TAP_TO_SCREEN = Histogram(
    "zombie_tap_to_screen_seconds",
    "From an update's arrival to the sending of a message that it caused.",
    ["chat"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60),
)
TELEGRAM_CALLS = Counter("zombie_telegram_calls", "Calls to the Bot API.", ["method"])
TELEGRAM_ERRORS = Counter("zombie_telegram_errors", "Calls that failed.", ["status"])
UPDATES = Counter("zombie_updates", "Updates and reports taken from the inbox.", ["result"])
SET_ASIDE = Counter("zombie_set_aside", "Corrupt records and updates that kept failing.")
SOCKETS = Gauge("zombie_sockets_open", "The Mini App's sockets at this replica.")
SOCKETS_CLOSED = Counter("zombie_sockets_closed", "Sockets that the bot closed.", ["reason"])
CONNECTIONS_DROPPED = Counter(
    "zombie_connections_dropped", "Connections dropped before they signed in.", ["reason"]
)

# Counted in Redis, so every replica reports the same.
GAMES = Gauge("zombie_games_running", "Games in progress.")
QUEUES = Gauge("zombie_queue_length", "Waiting updates, chats and due timers.", ["queue"])
REPLICAS = Gauge("zombie_replicas", "Live replicas.")
# Each by the day, the week and the month.
USAGE = {
    "people": Gauge("zombie_people", "People who played.", ["period"]),
    "people_back": Gauge("zombie_people_back", "Those who had on an earlier day too.", ["period"]),
    "groups": Gauge("zombie_groups", "Groups that played.", ["period"]),
    "groups_back": Gauge("zombie_groups_back", "Those that had on an earlier day too.", ["period"]),
    "games": Gauge("zombie_games_finished", "Games that somebody won.", ["period"]),
}
