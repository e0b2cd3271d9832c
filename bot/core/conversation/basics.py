"""What the conversation itself answers: its questions, and the outbox's reports."""

from bot.core.conversation import deliveries, events, questions, screens
from bot.core.conversation.features import Feature, OnEvent, OnPress
from bot.core.saying.buttons import Choose

BASICS = Feature(
    buttons=[OnPress(Choose, questions.press, answers=True)],
    events=[
        OnEvent(events.Opened, screens.opened),
        OnEvent(events.Delivered, deliveries.delivered),
        OnEvent(events.Undelivered, deliveries.undelivered),
        OnEvent(events.GaveUp, deliveries.gave_up),
        OnEvent(events.Resumed, deliveries.resumed),
    ],
)
