"""Telegram, by long polling."""

from bot.adapters.telegram.polling import Telegram

__all__ = ["Telegram"]
