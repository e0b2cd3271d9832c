"""The topics of `/lunch help`."""

from bot.core.saying.language import Words

TODAY = Words("help topic", "today")
PLACES = Words("help topic", "places")
RULES = Words("help topic", "rules")
ME = Words("help topic", "me")
SETTINGS = Words("help topic", "settings, schedule")
DRINKS = Words("help topic", "drinks, highball")
