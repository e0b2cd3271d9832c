"""Telegram's ids as the core knows them."""

import telegram


def chat_id(number: int) -> str:
    return f"telegram:{number}"


def chat_number(id: str) -> int:
    return int(id.removeprefix("telegram:"))


def message_id(chat: int, number: int) -> str:
    """Numbering starts again when a group is upgraded, so a message keeps its own chat's id."""
    return f"{chat}/{number}"


def message_numbers(id: str) -> tuple[int, int]:
    chat, number = id.split("/")
    return int(chat), int(number)


def rank(message: telegram.Message) -> int:
    """By its second, and within that by its number."""
    return int(message.date.timestamp()) * 10**9 + message.message_id % 10**9
