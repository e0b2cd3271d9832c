"""Writes a chat's past straight into a data folder, in the records that the bot would have kept."""

from datetime import date
from pathlib import Path

import numpy as np

from bot.core.state import records as r
from bot.core.state.recipe import BUILT_IN, DEFAULT_RECIPE
from bot.storage.disk import Disk
from bot.storage.index import Index
from bot.storage.ledger import encode
from bot.storage.log import FILE_SIZE, Log

PLACES = 30
THEN = 1_790_000_000


def write(folder, chat, lunches, raters=10, seed=0, until=None, places=PLACES, opinions=0):
    """Every rater rates every lunch, and three rate one drink for each twelve lunches."""
    rng, recipe = np.random.default_rng(seed), BUILT_IN[DEFAULT_RECIPE]
    quality = rng.normal(65, 11, places)
    days = np.busday_offset(
        until or date.fromisoformat("2026-12-31"), np.arange(-lunches, 0), "forward"
    )
    records = [r.Configured(zone="UTC"), r.Present(active=True), r.Invited()]
    records += [r.Place(f"p{k}", f"Restaurant {k}") for k in range(places)]

    def deal(card, mean, people):
        number = len(records)
        message = f"{number}.000001" if chat.startswith("slack") else f"-1/{number}"
        records.extend([card, r.Owed(card.card, 0), r.Posted(card.card, message, number)])
        for n, felt in enumerate(rng.normal(mean, 14, people).clip(0, 100).round().tolist()):
            given = ("button", felt >= 60, THEN)
            if n % 5 >= 3:
                given = (f"reply -1/{number + n}", felt, THEN, float(THEN))
            records.append(r.Rated(card.card, str(10**9 + n), *given))

    for n, day in enumerate(days.tolist()):
        k = int((quality + rng.normal(0, 12, places)).argmax())
        records.append(r.CameDue(day))
        deal(r.Picked(f"{n:08x}", day, f"p{k}", "a_favourite", 4, 12, 78), quality[k], raters)
        if n % 12 == 0:
            mix = recipe.mix(rng.choice(recipe.grid))
            drink = r.Poured(f"d{n:07x}", day, recipe.name, mix, recipe.units, 1, 11)
            deal(drink, 2 * mix["cola"], 3)
    for n in range(opinions):
        rater, k = str(10**9 + n // places), n % places
        liked = bool(rng.normal(quality[k], 14) >= 60)
        records.append(r.Changed(f"o{n:07x}", THEN, "opinion", person=rater))
        records.append(r.Opined(f"p{k}", day, rater, liked, change=f"o{n:07x}"))
    store = Disk(folder) if isinstance(folder, Path) else folder
    Index(store).stamp()
    log = Log(store, f"chats/{chat.replace(':', '_')}")
    documents = [encode(record, f"{i:012x}") for i, record in enumerate(records)]
    for start in range(0, len(documents), FILE_SIZE):
        log.append(documents[start : start + FILE_SIZE])
