"""How much of the documents one reply may read."""

import math

from deskmate.settings import Settings
from deskmate_models import ChatModel

READING_SECONDS = 60
LEAST, MOST = 2048, 16384  # tokens
THOROUGH = 4  # times as many


def document_tokens(settings: Settings, model: ChatModel, thorough: bool = False) -> int:
    """What the model reads in about a minute. It moves in doublings, so that a busy moment changes no prompt."""
    measured = 2 ** round(math.log2(min(max(model.reading_speed * READING_SECONDS, LEAST), MOST)))
    return int(min((settings.document_tokens or measured) * (THOROUGH if thorough else 1), model.context_size // 2))
