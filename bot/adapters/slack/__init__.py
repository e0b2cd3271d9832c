"""Slack, in Socket Mode."""

from bot.adapters.slack.connection import Slack

__all__ = ["Slack"]
