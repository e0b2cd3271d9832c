"""A member of a chat on either stand-in, who taps and waits for what follows."""

from bot.core.saying.language import _
from tests.running import platform_of


class Member:
    def __init__(self, room, hub, id=None):
        self.room, self.server, self.hub = room, room.server, hub
        self.id, self.taps = id or room.me, 0

    @property
    def screen(self):
        return self.server.screen(self.id)

    async def press(self, message, label):
        """In the chat. Returns a message that was shown to them alone, or else the pressed one."""
        before = set(map(id, self.room.messages))
        key = self.room.press(message, label, self.id)
        await self._settle(key)
        if link := getattr(self.server, "links", {}).get(key):
            self.taps += self.screen is None  # Telegram shows Start, the first time
            self.server.follow(self.id, link)
            await self.settle()
        new = (m for m in self.room.messages if id(m) not in before and m.only_for == self.id)
        return next(new, message)

    async def open(self, card, label):
        """One of the screens under More."""
        await self.press(
            card if label in card.buttons else await self.press(card, _("More")), label
        )
        return self.screen

    async def tap(self, label, under=None, on=None):
        """On their screen. Returns what they see afterwards."""
        screen = on or self.screen
        data = (screen.under(under) if under else screen.buttons)[label]
        await self._settle(self.server.tap(self.id, screen, data))
        return self.screen

    async def write(self, text):
        """In their private chat with the bot."""
        self.server.say(self.server.direct(self.id), self.id, text)
        await self.settle()
        return self.screen

    async def settle(self):
        if platform_of(self.server) == "telegram":
            await self.server.until(lambda: self.server.updates.poller)
        await self.server.settled()
        await self.hub.idle()

    async def _settle(self, key):
        self.taps += 1
        await self.server.until(lambda: key in self.server.acked)
        await self.settle()
