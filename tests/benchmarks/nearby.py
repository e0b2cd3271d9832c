"""Times a search of the real process, from a tap to the list. The map answers at once.

python -m tests.benchmarks.nearby
"""

import asyncio
import random
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks import history
from tests.running import Process, Room, settings, stand_in
from tests.standins.overpass import OverpassServer, answer, element

ROUNDS = 9  # within a chat's searches an hour


def street(size, hours, names):
    rng = random.Random(size)
    return answer(
        element(
            n,
            f"Restaurant {rng.randrange(names)}",
            rng.uniform(-400, 400),
            rng.uniform(-400, 400),
            name_ja=f"食堂{n}",
            cuisine=rng.choice(["ramen", "sushi;japanese", "coffee_shop", "burger"]),
            opening_hours=hours.format(rng.randrange(60), rng.randrange(60), rng.randrange(60)),
            website=f"https://example.com/{n}",
            addr_street=f"Street {n % 90}",
        )
        for n in range(1, size + 1)
    )


LUNCH, DINNER = "Mo-Fr 11:{:02}-15:{:02}; PH off", "Mo-Fr 17:{:02}-23:{:02}; Sa 18:{:02}-23:00"
STREETS = {
    "300 places": street(300, LUNCH, 250),
    "5,000 places": street(5_000, LUNCH, 4_000),
    "5,000, one name": street(5_000, LUNCH, 1),
    "5,000, none open": street(5_000, DINNER, 4_000),
    "20,000 places": street(20_000, LUNCH, 15_000),
}


async def search(server, room, act):
    """Milliseconds until the list, or the word that there is none."""
    await asyncio.sleep(0.2)
    start = time.perf_counter()
    act()
    last = await server.until(
        lambda: next((m for m in room.messages if m.at > start and m.buttons), None), 60
    )
    return 1e3 * (last.at - start)


async def searches(platform, folder):
    async with stand_in(platform, limits=False) as server, OverpassServer() as map_server:
        rooms = {name: Room(server, folder) for name in STREETS}
        for room in rooms.values():
            history.write(folder, room.id, 1_250, places=300)
        async with Process(settings(folder, server, OVERPASS_URL=map_server.url)):
            await server.connected(60)
            for name, room in rooms.items():
                map_server.next.extend([STREETS[name]] * ROUNDS)
                saved = await room.ask("/lunch office 35.681,139.767")
                act = lambda r=room, s=saved: r.press(s, "Find places nearby")  # noqa: E731
                times = [await search(server, room, act) for _ in range(ROUNDS)]
                print(
                    f"{platform:9}{name:18}median {np.median(times):5.0f}  most {max(times):5.0f}"
                )


if __name__ == "__main__":
    for platform in ("telegram", "slack"):
        with tempfile.TemporaryDirectory() as root:
            asyncio.run(searches(platform, Path(root, "data")))
