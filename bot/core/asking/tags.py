"""Tags, as a command or a list gives them."""

from bot.core.reading.tags import read_tags


def take_tags(text: str) -> tuple[str, ...]:
    return read_tags(text)
