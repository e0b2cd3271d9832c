"""Times each screen of the real process, from a tap to its new content.

python -m tests.benchmarks.screens
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bot.storage.disk import Disk
from tests.benchmarks import history
from tests.running import Process, Room, serving, settings, stand_in

PLACES, LUNCHES, ROUNDS = 300, 1_250, 8
# Each tap changes the screen. A tuple is a button of the first place.
TAPS = (
    "Tue", "Diet and allergies", "shellfish", "vegan", "Check the places", ("Can eat",), ("👍",),
    "▶", "‹ Back", "My favourites", "‹ Back", "Team settings", "Places", "▶", "‹ Back", "My lunch",
)  # fmt: skip


async def changed(server, person, act):
    """Milliseconds until the person's screen shows something new."""
    await asyncio.sleep(0.15)  # within Telegram's 30 messages a second
    start = time.perf_counter()
    act()

    def shown():
        screen = server.screen(person)
        return screen and screen.buttons and (screen.edited_at or screen.at) > start and screen

    screen = await server.until(shown)
    return 1e3 * ((screen.edited_at or screen.at) - start)


async def walk(server, room, times):
    person = server.new_person()
    server.join(room.chat, person)
    await server.settled()
    server.direct(person)
    times["/lunch me"].append(await changed(server, person, lambda: room.say("/lunch me", person)))
    for tap in TAPS:
        screen = server.screen(person)
        row = next(row for row in screen.rows if isinstance(row, dict))
        data = row[tap[0]] if isinstance(tap, tuple) else screen.buttons[tap]
        act = lambda s=screen, d=data: server.tap(person, s, d)  # noqa: E731
        times[str(tap)].append(await changed(server, person, act))


async def screens(platform, folder):
    times = defaultdict(list)
    async with stand_in(platform, limits=False) as server:
        room = Room(server, folder)
        history.write(folder, room.id, LUNCHES, places=PLACES)
        async with Process(settings(folder, server)):
            await server.connected(60)
            await room.ask("/lunch")
            for _ in range(ROUNDS):
                await walk(server, room, times)
    for tap, found in {**times, "all": np.concatenate([*times.values()])}.items():
        print(
            f"{platform:9}{tap:22}p50 {np.median(found):4.0f}  p95 {np.quantile(found, 0.95):4.0f}"
        )


async def slow_store(folder):
    write = Disk.write
    async with stand_in("slack", limits=False) as server, serving(folder, server) as hub:
        room = Room(server, folder)
        await room.card()
        await hub.idle()
        with patch.object(Disk, "write", lambda *args: (time.sleep(5), write(*args))[1]):
            start = time.perf_counter()
            key = room.say("/lunch me", room.people[1])
            modal = await server.until(lambda: server.screen(room.people[1]))
            await server.until(lambda: modal.buttons)
        times = modal.at, server.acked[key].acknowledged, modal.edited_at
        opened, acknowledged, filled = (f"{1e3 * (at - start):.0f} ms" for at in times)
        print(f"A store of 5 s: opened {opened}, acknowledged {acknowledged}, filled {filled}")


if __name__ == "__main__":
    for platform in ("telegram", "slack"):
        with tempfile.TemporaryDirectory() as root:
            asyncio.run(screens(platform, Path(root, "data")))
    with tempfile.TemporaryDirectory() as root:
        asyncio.run(slow_store(Path(root, "data")))
