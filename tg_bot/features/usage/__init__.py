"""What the operator learns of the games: figures and the log's lines. Neither names anybody."""

from tg_bot.features import Feature
from tg_bot.features.usage import figures, log_lines

USAGE = Feature(reactions=[figures.count, log_lines.write])
