"""Times every command and rating path of the real process, on each interface and history.

python -m tests.benchmarks.speed [telegram] [slack] [terminal]
"""

import asyncio
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from time import perf_counter

import numpy as np
from tinydb import TinyDB

from bot.core.state.records import Rated
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from bot.storage.ledger import encode
from tests.benchmarks import history
from tests.running import Process, Room, settings, stand_in
from tests.team import save

HISTORIES = {"new": 0, "5 years": 1_250, "50 years": 12_500}  # lunches of ten ratings
ROUNDS = 20
TEXT = (
    "/lunch", "/lunch another", "/lunch ate Restaurant 7", "/lunch add Place {n}", "/lunch places",
    "/lunch rename Place {n} -> Spot {n}", "/lunch tag Spot {n} hot", "/lunch closed Spot {n} sun",
    "/lunch remove Spot {n}", "/lunch need none", "/lunch variety 1", "/lunch model team",
    "/lunch schedule 12:00 UTC", "/lunch holidays JP", "/lunch pause", "/lunch resume", "/help",
    "/highball", "/highball another", "/highball best", "/highball poured cola 40 lemon 3",
    "/highball recipe", "/lunch export", "/lunch forget me", "/lunch language en",
    "/lunch rate Restaurant 7 80", "/lunch out", "/lunch history",
    "/highball stronger", "/highball for 6", "/highball history",
)  # fmt: skip
CHARTS = ("/stats", "/stats Restaurant 7", "/stats highball")
BARE = """
import os
from telegram.ext import Application, CallbackQueryHandler
async def acknowledge(update, _):
    await update.callback_query.answer()
url, token = os.environ["TELEGRAM_API_URL"], os.environ["TELEGRAM_BOT_TOKEN"]
builder = Application.builder().token(token)
app = builder.base_url(url + "/bot").base_file_url(url + "/file/bot").build()
app.add_handler(CallbackQueryHandler(acknowledge))
app.run_polling()
"""


async def acknowledged(server, act):
    """Milliseconds from a person's action until the bot has acknowledged it."""
    await asyncio.sleep(0.02)
    start = perf_counter()
    act()
    await server.settled()
    return 1e3 * (perf_counter() - start)


async def pressed(room, card, label="👍", data=None):
    await asyncio.sleep(0.02)
    key = room.server.press(room.chat, room.server.new_person(), card.id, label, data)
    delivered, answered = await room.server.until(lambda: room.server.acked.get(key))
    return 1e3 * (answered - delivered)


async def answered(room, text, nth=1, person=None):
    """Each command comes from a new person, at a pace within the platforms' limits."""
    await asyncio.sleep(0.05)
    room.me, start = person or room.server.new_person(), perf_counter()
    return 1e3 * ((await room.ask(text, nth)).at - start)


async def on_platform(platform, folder, lunches):
    times = defaultdict(list)
    async with stand_in(platform, limits=False) as server:
        room, other = Room(server, folder), Room(server, folder)
        history.write(folder, room.id, lunches)
        start = perf_counter()
        async with Process(settings(folder, server)) as bot:
            await server.connected(60)
            card = await room.ask("/lunch")
            times["start to first answer"].append(1e3 * (card.at - start))
            elsewhere = await other.card()
            room.press(await room.ask("/highball"), "👍")
            await asyncio.sleep(5)
            for n in range(ROUNDS):
                for text in TEXT:
                    times[text].append(await answered(room, text.format(n=n)))
                await answered(room, f"/lunch variety {2 + n % 2}")
                times["/lunch undo"].append(await answered(room, "/lunch undo", person=room.me))
                for text in CHARTS:
                    times[text].append(await answered(room, text, nth=2))
                await pressed(
                    room, await room.ask("/lunch"), data=f"down|{max(lunches - 400, 0):08x}"
                )
                times["/lunch another, after an old rating changed"].append(
                    await answered(room, "/lunch another")
                )
                await room.ask("/stats")
                times["button in another chat, during a chart"].append(
                    await pressed(other, elsewhere)
                )
                await server.until(lambda: room.messages[-1].file)
                card = await room.ask("/lunch")
                for name, act in {
                    "reply": lambda c=card: room.say("85", reply_to=c.id),
                    "reaction": lambda c=card: room.react(c, "👎"),
                }.items():
                    times[name].append(await acknowledged(server, act))
            times["button"] = [await pressed(room, card) for _ in range(200)]
            times["peak memory (MB)"] = [bot.megabytes("VmHWM")]
        if platform == "telegram":
            bare = Process(settings(folder, server))
            bare.command = [sys.executable, "-c", BARE]
            async with bare:
                times["button, bare handler"] = [await pressed(room, card) for _ in range(220)][20:]
    return times


async def in_terminal(folder, lunches):
    """Lines are answered in turn, so a line of talk after each marks the end of its answer."""
    times, mark = defaultdict(list), "no rating or command"
    history.write(folder, "terminal", lunches)

    async def timed(text):
        bot.output, start = "", perf_counter()
        bot.process.stdin.write(f"{text}\ntalk\n".encode())
        while mark not in bot.output:  # noqa: ASYNC110
            await asyncio.sleep(0.0005)
        return 1e3 * (perf_counter() - start)

    async with Process(settings(folder), "chat") as bot:
        times["start to first answer"].append(await timed("/lunch"))
        await asyncio.sleep(5)
        for n in range(ROUNDS):
            await timed("/highball")
            times["reply"].append(await timed("85"))
            times["button"].append(await timed("a"))
            for text in (*CHARTS, *TEXT):
                times[text].append(await timed(text.format(n=n)))
        times["peak memory (MB)"] = [bot.megabytes("VmHWM")]
    return times


def storing(folder):
    def median_ms(insert, n):
        times = []
        for _ in range(n):
            start = perf_counter()
            insert()
            times.append(1e3 * (perf_counter() - start))
        return np.median(times)

    vote = Rated("00000000", "1000000001", "button", True, 1_790_000_000)
    with TinyDB(folder / "stock.json") as stock:
        stock.insert_multiple([encode(vote, "0" * 12)] * 10_000)
        peer = median_ms(lambda: stock.insert(encode(vote)), 50)
    print(f"\nStoring a rating, median: stock TinyDB holding 10,000 takes {peer:.1f} ms")
    for n, (name, lunches) in enumerate(HISTORIES.items()):
        history.write(folder, chat := f"test:{n}", max(lunches, 1))
        with Archive(Disk(folder)).open(chat) as ledger:
            ours = median_ms(lambda ledger=ledger: save(ledger, [vote]), 500)
        print(f"  {name}: {ours:.2f} ms, {peer / ours:.0f}x faster")


async def main(interfaces):
    for interface in interfaces:
        columns = []
        for lunches in HISTORIES.values():
            with tempfile.TemporaryDirectory() as root:
                folder = Path(root) / "data"
                if interface == "terminal":
                    columns.append(await in_terminal(folder, lunches))
                else:
                    columns.append(await on_platform(interface, folder, lunches))
        print(f"\n{interface + ', ms: median / p95':46}" + "".join(f"{h:>18}" for h in HISTORIES))
        for name in columns[0]:
            cells = ("{:.1f} / {:.1f}".format(*np.percentile(c[name], [50, 95])) for c in columns)
            print(f"{name.format(n='N'):46}" + "".join(f"{cell:>18}" for cell in cells), flush=True)
    with tempfile.TemporaryDirectory() as root:
        storing(Path(root))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["telegram", "slack", "terminal"]))
