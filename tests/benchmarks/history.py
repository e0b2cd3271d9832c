"""Writes a chat's past straight into a data folder, in the records that the bot would have kept."""

from datetime import date

import numpy as np

from bot.core.recipes import BUILT_IN, DEFAULT_RECIPE
from bot.core.records import Configured, Drink, Lunch, Owed, Place, Posted, Vote, encode
from bot.store import FILE_SIZE, Log

PLACES = 30


def write(folder, chat, lunches, raters=10, seed=0, until=None):
    """Every rater rates every lunch, and three rate one drink for each twelve lunches."""
    rng, recipe = np.random.default_rng(seed), BUILT_IN[DEFAULT_RECIPE]
    quality = rng.normal(65, 11, PLACES)
    days = np.busday_offset(
        until or date.fromisoformat("2026-12-31"), np.arange(-lunches, 0), "forward"
    )
    records = [Configured({"zone": "UTC", "active": True, "invited": True})]
    records += [Place(f"p{k}", f"Restaurant {k}") for k in range(PLACES)]

    def deal(card, mean, people):
        number = len(records)
        message = f"{number}.000001" if chat.startswith("slack") else f"-1/{number}"
        records.extend([card, Owed(card.card, 0), Posted(card.card, message)])
        for r, felt in enumerate(rng.normal(mean, 14, people).clip(0, 100).round().tolist()):
            source, value = (
                ("button", felt >= 60) if r % 5 < 3 else (f"reply -1/{number + r}", felt)
            )
            records.append(Vote(card.card, str(10**9 + r), source, value, 1_790_000_000))

    for n, day in enumerate(days.astype(str).tolist()):
        k = int((quality + rng.normal(0, 12, PLACES)).argmax())
        note = "About 78/100 from 4 visits; last time 12 days ago. One of your favourites."
        records.append(Configured({"posted_on": day}))
        deal(Lunch(f"{n:08x}", day, f"p{k}", "Lunch today", note), quality[k], raters)
        if n % 12 == 0:
            mix = recipe.mix(rng.choice(recipe.grid))
            deal(Drink(f"d{n:07x}", day, recipe.name, mix, 1, "Mix", ""), 2 * mix["cola"], 3)
    log = Log(folder / "chats" / chat.replace(":", "_"))
    documents = [encode(record, f"{i:012x}") for i, record in enumerate(records)]
    for start in range(0, len(documents), FILE_SIZE):
        log.append(documents[start : start + FILE_SIZE])
