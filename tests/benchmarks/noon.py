"""1,000 Telegram chats with a year of data each, all due at noon; then memory over a year.

python -m tests.benchmarks.noon [--chats N] [--slow] [--checkout FOLDER]

With --slow the bot shares one core with a busy loop. --checkout measures another release's code.
"""

import argparse
import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import perf_counter

import numpy as np

from tests.running import ROOT, Process, Room, settings, stand_in

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
LEAD = 30  # seconds from the start of the process to noon
# Moves the bot's clock on a day at each SIGUSR1.
DAY_BY_DAY = """
import signal, time_machine
from datetime import datetime, timedelta
from bot import cli
clock = time_machine.travel(datetime.fromisoformat("2027-01-04T09:00:00Z")).start()
signal.signal(signal.SIGUSR1, lambda *_: clock.shift(timedelta(1)))
cli.main()
"""


# Run in the checkout that is measured, so that the data has that release's format.
HISTORIES = """
import sys
from pathlib import Path
from tests.benchmarks import history
for seed, chat in enumerate(sys.argv[2:]):
    history.write(Path(sys.argv[1]), chat, 250, seed=seed)
"""


@contextmanager
def one_busy_core():
    """Whatever starts meanwhile is on that core. This process then moves to the others."""
    first, *others = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [first])
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as loop:
        try:
            yield lambda: os.sched_setaffinity(0, others)
        finally:
            loop.kill()


async def rush(folder, chats, checkout, step_aside):
    async with stand_in("telegram") as server:
        rooms = [Room(server, folder) for _ in range(chats)]
        code = {"PYTHONPATH": str(checkout)}
        writing = await asyncio.create_subprocess_exec(
            sys.executable, "-c", HISTORIES, folder, *(room.id for room in rooms), cwd=checkout
        )
        assert await writing.wait() == 0
        rng, waits = np.random.default_rng(0), []
        async with Process(
            settings(folder, server) | code, at=(NOON - timedelta(seconds=LEAD)).isoformat()
        ) as bot:
            if step_aside:
                step_aside()
            await server.until(
                lambda: any(call.method == "sendMessage" for call in server.calls[-3:]), 90
            )
            deadline = perf_counter() + chats / 2
            while len(posted := [room for room in rooms if room.messages]) < chats:
                assert perf_counter() < deadline, bot.output
                room = posted[rng.integers(len(posted))]
                start, key = perf_counter(), room.press(room.messages[0], "👍", server.new_person())
                ack = await server.until(lambda key=key: server.acked.get(key))
                waits.append(1e3 * (ack.acknowledged - start))
                await asyncio.sleep(0.25)
            times = [room.messages[0].at for room in rooms]
            took, floor = max(times) - min(times), chats / 30
            print(f"{chats} posts in {took:.1f} s: {took / floor:.2f}x the least possible")
            print(f"429s: {sum(call.status == 429 for call in server.calls)}")
            median, p95 = np.percentile(waits, [50, 95])
            print(f"{len(waits)} ratings meanwhile: median {median:.0f} ms, p95 {p95:.0f} ms")
            await rooms[0].ask("/stats", nth=2)
            print(f"Peak memory, after a chart: {bot.megabytes('VmHWM'):.0f} MB")


async def year(folder):
    """Both platforms connected; ten ratings a day, and a drink and both charts each week."""
    async with stand_in("telegram", limits=False) as server, stand_in("slack") as slack:
        bot, room = Process(settings(folder, server, slack)), Room(server, folder)
        bot.command = [sys.executable, "-c", DAY_BY_DAY]
        people = [server.new_person() for _ in range(10)]
        async with bot:
            await server.connected(60)
            await room.ask("/lunch add " + ", ".join(f"Place {n}" for n in range(30)))
            await room.ask("/lunch pause")
            for day in range(365):
                bot.process.send_signal(signal.SIGUSR1)
                await asyncio.sleep(0.03)
                card = await room.ask("/lunch")
                for person in people:
                    room.press(card, "👍👎"[(day + int(person)) % 3 == 0], person)
                if day % 7 == 0:
                    room.press(await room.ask("/highball"), "👍👎"[day % 2])
                    await room.ask("/stats", nth=2)
                    await room.ask("/stats highball", nth=2)
                if day % 91 == 0:
                    print(f"Day {day}: {bot.megabytes():.0f} MB")
            await room.ask("/highball model ard")
            await room.ask("/stats highball", nth=2)
            print(f"Peak, with scikit-learn loaded too: {bot.megabytes('VmHWM'):.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--chats", type=int, default=1_000)
    parser.add_argument("--slow", action="store_true")
    parser.add_argument("--checkout", type=Path, default=ROOT)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        with one_busy_core() if given.slow else nullcontext() as step_aside:
            asyncio.run(rush(Path(root) / "many", given.chats, given.checkout, step_aside))
        if given.checkout == ROOT and not given.slow:
            asyncio.run(year(Path(root) / "one"))
