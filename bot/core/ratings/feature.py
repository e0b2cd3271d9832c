"""What ratings bring to the conversation. Replies come by way of `chat.talk`."""

from bot.core.conversation import events
from bot.core.conversation.features import (
    Feature,
    OnEvent,
    OnPress,
)
from bot.core.ratings import readback, replies, thumbs
from bot.core.saying.buttons import ThumbDown, ThumbUp

RATINGS = Feature(
    buttons=[
        OnPress(ThumbUp, thumbs.press, rates=True),
        OnPress(ThumbDown, thumbs.press, rates=True),
        OnPress(replies.Clarify, replies.clarify, rates=True, answers=True),
        OnPress(replies.ClarifyThumb, replies.clarify, rates=True, answers=True),
    ],
    events=[
        OnEvent(events.Reacted, thumbs.react),
        OnEvent(events.Reconnected, readback.ask_for_readbacks),
        OnEvent(events.Reread, readback.catch_up),
    ],
)
