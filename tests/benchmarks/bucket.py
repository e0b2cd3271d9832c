"""The real process with its data in S3: kills, overlapping deploys, and a slow link.

python -m tests.benchmarks.bucket [PORT]

PORT is an S3 server's on loopback, with the keys in tests/standins/s3.py. By default it is moto.
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from pathlib import Path
from time import perf_counter

import numpy as np

from tests.benchmarks import history
from tests.benchmarks.speed import pressed
from tests.running import Process, Room, settings, stand_in
from tests.standins.s3 import BUCKET, Relay, ask, moto


def on_a_wiped_disk(s3, server, root):
    home = Path(tempfile.mkdtemp(dir=root)) / "home"
    return Process(settings(home, server, **s3.settings, XDG_DATA_HOME=str(home)), "serve")


@asynccontextmanager
async def rated_throughout(room, card):
    """Replies, each from a new person."""
    people = []

    async def rate():
        while True:
            people.append(room.server.new_person())
            room.say("85", people[-1], reply_to=card.id)
            await asyncio.sleep(0.1)

    task = asyncio.create_task(rate())
    try:
        yield people
    finally:
        task.cancel()


async def all_stored_once(room, people):
    await room.server.settled(120)
    while await asyncio.to_thread(room.parked):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    votes = (await asyncio.to_thread(room.state)).lunches[0].given
    assert Counter(vote.rater for vote in votes) == Counter(people)
    return len(people)


async def kills(s3, root, times, seed=0):
    rng = random.Random(seed)
    async with stand_in("telegram", limits=False) as server:
        room = Room(server, s3.store(root))
        async with on_a_wiped_disk(s3, server, root):
            card = await room.card()
            await server.settled()
        async with rated_throughout(room, card) as people:
            for _ in range(times):
                before = s3.requests["PUT"] + 3  # a start makes three writes of its own
                async with on_a_wiped_disk(s3, server, root):
                    await server.until(lambda n=before: s3.requests["PUT"] > n, 60)
                    await asyncio.sleep(rng.uniform(0, 0.5))
        async with on_a_wiped_disk(s3, server, root):
            return await all_stored_once(room, people)


async def deploys(s3, root, platform, times, overlap=4):
    async with stand_in(platform, limits=False) as server, AsyncExitStack() as stack:
        room = Room(server, s3.store(root))
        old = await stack.enter_async_context(on_a_wiped_disk(s3, server, root))
        await server.connected(60)
        async with rated_throughout(room, await room.card()) as people:
            for _ in range(times):
                new = await stack.enter_async_context(on_a_wiped_disk(s3, server, root))
                await asyncio.sleep(overlap)
                assert await old.stop() == 0, old.output
                assert "Traceback" not in old.output, old.output
                old = new
        return await all_stored_once(room, people)


async def slow_link(s3, root):
    async with stand_in("telegram", limits=False) as server:
        room = Room(server, s3.store(root))
        history.write(room.folder, room.id, 1_250)
        s3.delay, starts = 0.03, []
        for _ in range(5):
            start = perf_counter()
            async with on_a_wiped_disk(s3, server, root):
                starts.append((await room.ask("/lunch")).at - start)
                await server.settled()
                await asyncio.sleep(0.5)
        async with on_a_wiped_disk(s3, server, root):
            card = await room.ask("/lunch")
            await asyncio.sleep(5)
            s3.requests.clear()
            waits = [await pressed(room, card) for _ in range(100)]
        print(f"With 30 ms a request, five years: first answer in {max(starts):.1f} s at worst")
        print(f"100 ratings: {dict(s3.requests)}, median {np.median(waits):.0f} ms")
        s3.delay = 0


async def main(port, root, real):
    def relay():
        return Relay(port, atomic=not real)

    with relay() as s3:
        await slow_link(s3, root)
    with relay() as s3:
        print(f"100 kills: {await kills(s3, root, 100):,} ratings, each stored once", flush=True)
    for platform in ("telegram", "slack"):
        with relay() as s3:
            ratings = await deploys(s3, root, platform, 20)
            print(f"20 deploys on {platform}: {ratings:,} ratings, each stored once", flush=True)


if __name__ == "__main__":
    given = sys.argv[1:]
    with nullcontext(int(given[0])) if given else moto() as port:
        ask(port, "PUT", f"/{BUCKET}")
        with tempfile.TemporaryDirectory() as root:
            asyncio.run(main(port, Path(root), real=bool(given)))
