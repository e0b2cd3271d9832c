"""Times a lunch pick through the real process, with a usual history and at the limits.

python -m tests.benchmarks.picks
"""

import asyncio
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks import history
from tests.benchmarks.speed import answered
from tests.running import Process, Room, settings, stand_in

# Lunches, people who rate each, places, and opinions.
SIZES = {
    "five years": (1_250, 10, 30, 100),
    "1,000 places and 500 people": (250, 500, 1_000, 0),
    "1,000 places, each with 20 opinions": (500, 120, 1_000, 20_000),
}


async def picks(folder, lunches, raters, places, opinions):
    async with stand_in("slack", limits=False) as server:
        room = Room(server, folder)
        history.write(folder, room.id, lunches, raters, places=places, opinions=opinions)
        async with Process(settings(folder, server)) as bot:
            await server.connected(60)
            await room.ask("/lunch")
            times = [await answered(room, "/lunch another") for _ in range(20)]
            return np.median(times), np.quantile(times, 0.95), bot.megabytes("VmHWM")


if __name__ == "__main__":
    for name, size in SIZES.items():
        with tempfile.TemporaryDirectory() as root:
            found = asyncio.run(picks(Path(root, "data"), *size))
        print(name, "median {:.0f} ms, p95 {:.0f} ms, peak {:.0f} MB".format(*found), flush=True)
