"""The full runs of what the tests try briefly: kills, stops, and input far past the limits.

python -m tests.benchmarks.faults [KILLS]
"""

import asyncio
import resource
import signal
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from tests.cli.test_process import kill_repeatedly
from tests.running import Process, Room, settings, stand_in

BILLION = "a 1-1000 step 1, b 1-1000 step 1, c 1-1000 step 1"
HEADROOM = 100 * 2**20  # bytes of address space that the process may still take


async def refusals(folder):
    async with (
        stand_in("telegram", limits=False) as server,
        Process(settings(folder, server)) as bot,
    ):
        await server.connected(60)
        room = Room(server, folder, private=True)
        await asyncio.sleep(6)
        cap = int(bot.megabytes("VmSize") * 1e6) + HEADROOM
        resource.prlimit(bot.process.pid, resource.RLIMIT_AS, (cap, cap))

        def upload(data):
            return lambda: server.upload(room.chat, room.me, "list.csv", data)

        for name, act in {
            "A billion mixes": lambda: room.say(f"/highball recipe x: {BILLION}"),
            "A 20 MB list": upload(b"Soba\n" * 4_000_000),
            "1 MB of short lines": upload(b"a\n" * 500_000),
            "1 MB of commas": upload(b"a," * 500_000),
            "1 MB of quotes": upload(b'"' * 1_000_000),
            "1 MB of links": upload(b"http://" * 140_000),
            "Endless amounts": lambda: room.say("/highball poured " + "a 1" * 320 + "x"),
        }.items():  # fmt: skip
            start = perf_counter()
            answer = await room.answer(act)
            print(f"{name}: {1e3 * (answer.at - start):.0f} ms, {answer.text[:70]!r}")


async def stops(folder):
    """Each stop comes while a post hangs unanswered and Slack's socket is silent."""
    for number in (signal.SIGTERM, signal.SIGINT):
        async with (
            stand_in("telegram") as telegram,
            stand_in("slack") as slack,
            Process(settings(folder.with_name(number.name), telegram, slack)) as bot,
        ):
            await telegram.connected(60)
            await slack.connected(60)
            slack.go_silent()
            telegram.fail("sendMessage", "hang")
            await Room(telegram, folder).ask("/lunch ate Soba")
            start = perf_counter()
            code = await bot.stop(number)
            clean = "Traceback" not in bot.output and "Unclosed" not in bot.output
            print(f"{number.name}: exit {code} in {perf_counter() - start:.1f} s; clean: {clean}")


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as root:
        asyncio.run(refusals(Path(root) / "refusals"))
        asyncio.run(stops(Path(root) / "stops"))
        for platform in ("telegram", "slack"):
            ratings = asyncio.run(kill_repeatedly(Path(root) / platform, platform, kills, seed=1))
            print(f"{platform}: {kills} kills, {ratings:,} ratings; none lost or doubled")
