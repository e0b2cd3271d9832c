"""The topics of `/lunch help`."""

from bot.core.reading.locales import Words

TODAY = Words("help_topic.today")
PLACES = Words("help_topic.places")
RULES = Words("help_topic.rules")
ME = Words("help_topic.me")
SETTINGS = Words("help_topic.settings")
DRINKS = Words("help_topic.drinks")
