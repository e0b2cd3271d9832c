"""How long a quiet chat waits for its answers while another does the worst that the limits allow.

python -m tests.benchmarks.neighbours [telegram] [slack] [TRIAL ...]
"""

import asyncio
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np

from tests import hostile
from tests.benchmarks import history
from tests.running import Process, Room, platform_of, settings, stand_in

BIG = "e 1-20 step 1, b 1-10 step 1, c 1-10 step 1, d 1-10 step 1"  # 20,000 mixes
RUNS = 3
SILENCE = 4  # seconds
PACE = 0.1  # seconds between the quiet chat's commands, each from a new person

# The bot, with a chat's writes made to fail or to crawl by a file beside the data folder.
WITH_FAULTS = """
import os, time
from bot import cli
from bot.storage.disk import Disk
write = Disk.write
def faulty(disk, name, data, over):
    folder = os.path.join(disk.root, "..", name.split("/")[1])
    if os.path.exists(folder + ".full"):
        raise OSError(28, "No space left on device")
    if os.path.exists(folder + ".slow"):
        time.sleep(4)
    return write(disk, name, data, over)
Disk.write = faulty
cli.main()
"""


def sheet(closed="mon"):
    tags = (" ".join(f"tag{n}x{k}" for k in range(20)) for n in range(1_000))
    rows = (f"Place {n},https://example.com/{'x' * 600},{t},{closed}" for n, t in enumerate(tags))
    return "\n".join(["name,link,tags,closed", *rows]).encode()


def upload(room, data):
    room.server.upload(room.chat, room.me, "list.csv", data, f"@{room.server.username} add")


async def ask(room, text):
    room.me = room.server.new_person()
    return await room.ask(text)


# Each trial prepares its chat, and returns the flood.


async def unknown_tags(room):
    await room.answer(lambda: upload(room, sheet()))
    tags = " ".join(f"tagg{k}y{k}" for k in range(20))
    return lambda: [room.say(f"/lunch need {tags}") for _ in range(8)]


async def charts(room):
    await ask(room, f"/highball recipe big: {BIG}")
    for _ in range(5):
        room.press(await ask(room, "/highball"), "👍")
    return lambda: [room.say("/stats highball", room.people[n % 3]) for n in range(230)]


async def presses(room):
    card = await room.card()
    data, people = card.buttons["More"].replace("more", "elsewhere"), room.people
    press = room.server.press
    return lambda: [press(room.chat, people[n % 3], card.id, data=data) for n in range(400)]


async def helps(room):
    await room.card()
    return lambda: [room.say("/lunch help") for _ in range(40)]


async def uploads(room):
    sheets = sheet("mon"), sheet("tue")
    return lambda: [upload(room, sheets[n % 2]) for n in range(118)]


async def related_recipes(room):
    for n in range(96):
        await ask(room, f"/highball recipe r{n}: {BIG}")
        room.press(await ask(room, "/highball poured e 9, b 5, c 5, d 5"), "👍")
    return lambda: [room.say("/highball another") for _ in range(20)]


async def export(room):
    return lambda: [room.say("/lunch export") for _ in range(3)]


async def forget(room):
    person = "1000000001"
    room.server._people[person] = room.server._people[room.me] | {"id": int(person)}
    return lambda: room.say("/lunch forget me", person)


async def ard(room):
    await ask(room, "/highball model ard")
    return lambda: [room.say(text) for text in ("/highball", "/stats highball", "/highball best")]


async def big_team(room):
    """1,000 places, and 500 people who rate every lunch."""
    await ask(room, "/lunch")
    picks = []
    for _ in range(10):
        start = perf_counter()
        picks.append((await ask(room, "/lunch another")).at - start)
    print(
        f"  its own picks: median {1e3 * np.median(picks):.0f}, slowest {1e3 * max(picks):.0f} ms"
    )
    return lambda: [room.say(text) for text in ("/lunch another", "/stats", "/lunch vote") * 3]


def fault(room, kind):
    (room.folder.parent / f"{room.id.replace(':', '_')}.{kind}").touch()


async def stuck(room):
    """It can't be written, and a third chat talks."""
    card, third = await room.card(), Room(room.server, room.folder)
    await asyncio.sleep(0.2)
    fault(room, "full")
    replies = range(20 if platform_of(room.server) == "telegram" else 0)  # Slack would not ack
    return lambda: (
        room.press(card, "👍"),
        [room.say("85", room.server.new_person(), reply_to=card.id) for _ in replies],
        [third.say(f"talk {n}") for n in range(110)],
    )


async def slow_write(room):
    await room.card()
    await asyncio.sleep(0.2)
    fault(room, "slow")
    return lambda: room.say(f"@{room.server.username} add Pho")


async def long_words(room):
    """Four chats at once."""
    rooms = [room, *(Room(room.server, room.folder) for _ in range(3))]
    for each in rooms:
        await each.ask("/lunch add A, B")
    texts = ["/lunch closed " + "ﷺ " * 495, "/lunch closed " + "A," * 495] * 10
    return lambda: [each.say(text) for text in texts for each in rooms]


async def odd_files(room):
    opinions = (f"x,opinion,2026-12-01,Soba,p{n},,{n % 100}" for n in range(24_000))
    files = [
        hostile.xlsx(sheets=5_000),
        hostile.xlsx(rows=hostile.row(2) * 20_000, strings=["x " * 200_000]),
        "\n".join(["chat,kind,date,item,rater,thumb,score", *opinions]).encode(),
    ]
    return lambda: [upload(room, data) for data in files * 2]


async def ten_years(room):
    """300 places and 120 people, between the commands of three small chats."""
    small = [Room(room.server, room.folder) for _ in range(3)]
    await ask(room, "/lunch")
    times = []
    for _ in range(10):
        for each in small:
            await ask(each, "/lunch add Soba")
        await asyncio.sleep(PACE)  # within Telegram's 30 messages a second
        start = perf_counter()
        times.append((await ask(room, "/lunch places")).at - start)
    print(f"  its own answers: slowest {1e3 * max(times):.0f} ms")
    return lambda: [room.say(text) for text in ("/lunch another", "/stats", "/lunch vote") * 3]


TRIALS = (
    unknown_tags, charts, presses, helps, uploads, related_recipes, export, forget, ard, big_team,
    stuck, slow_write, long_words, odd_files, ten_years,
)  # fmt: skip
LUNCHES = {export: 12_500, forget: 12_500, ard: 2_400}  # the last has 200 tastings
WATCHED = {stuck: 3, slow_write: 4}  # seconds, though the busy chat is silent


async def run(platform, trial, folder):
    async with stand_in(platform, limits=False) as server:
        busy, quiet = Room(server, folder), Room(server, folder)
        history.write(folder, quiet.id, 250)
        if trial in LUNCHES:
            history.write(folder, busy.id, LUNCHES[trial])
        if trial is big_team:
            history.write(folder, busy.id, 250, raters=500, places=1_000)
        if trial is ten_years:
            history.write(folder, busy.id, 2_500, raters=120, places=300)
        bot = Process(settings(folder, server))
        bot.command = [sys.executable, "-c", WITH_FAULTS]
        async with bot:
            await server.connected(60)
            await quiet.ask("/stats", nth=2)
            flood = await trial(busy)
            await server.settled(60)
            flood()
            began, waits = perf_counter(), []
            # Until the busy chat has been silent for a while; only the waits before then count.
            watched = began + WATCHED.get(trial, 0)
            while (
                perf_counter() - max(watched, *(m.at for m in busy.messages[-1:]), 0) < SILENCE
                or server._waiting()[1:]
                or not busy.messages
                or (busy.parked() and trial is not stuck)
            ):
                start = perf_counter()
                answer = await ask(quiet, "/lunch another" if len(waits) % 2 else "/lunch places")
                waits.append((start, 1e3 * (answer.at - start)))
                await asyncio.sleep(PACE)
            ended = max(watched + PACE, busy.messages[-1].at)
            peak = bot.megabytes("VmHWM")
    assert "Traceback" not in bot.output, bot.output
    return [wait for start, wait in waits if start <= ended], peak


def measure(platform, trial):
    waits, peaks = [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as root:
            during, peak = asyncio.run(run(platform, trial, Path(root) / "data"))
        waits += during
        peaks.append(peak)
    median, p95, most = np.percentile(waits, [50, 95, 100])
    print(
        f"{platform:9}{trial.__name__:16}{len(waits):3} answers: median {median:3.0f},"
        f" p95 {p95:4.0f}, slowest {most:4.0f} ms; peak {max(peaks):.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    named = sys.argv[1:]
    for platform in [p for p in ("telegram", "slack") if p in named] or ("telegram", "slack"):
        for trial in [t for t in TRIALS if t.__name__ in named] or TRIALS:
            measure(platform, trial)
