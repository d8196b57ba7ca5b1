"""The colours. None carries meaning alone: a word or a shape always says the same."""

WHITE = "#ffffff"
INK = "#1d1630"
BLACK = "#0d0b12"
MIST = "#cfc4f2"

SKY = "#35217a"
DUSK = "#b4508f"
DAWN = "#ff7a6b"
AZURE = "#4aa8f0"
GROUND = "#1f1444"
PANEL = "#54409c"

GOLD = "#ffd23f"
AMBER = "#ffb92e"
SLIME = "#9be15d"
SWAMP = "#2c5a37"
MOSS = "#1b3d26"
MINT = "#7df0cd"
ALARM = "#d92845"

SEATS = ("#ff9f68", "#6fd0ff", "#ff9ed2", "#b8ea6a", "#cdb0ff", "#ffe680", "#72e8d0")

# Behind the symbol on both cards of a pair. Each is chosen to set its symbol off.
BACKINGS = {
    "🦴": "#3f8fe0",
    "🌂": "#ffe27a",
    "🏏": "#a5f0d2",
    "🔦": "#2c3778",
    "🧯": "#bfe8ff",
    "🎫": "#e0457b",
    "🧀": "#7a4fd0",
    "🎧": "#ffd0a1",
    "🍏": "#ffd3e2",
    "💐": "#e6dbff",
    "🪳": "#ffffff",
}
