"""CPU time for the core to play one message, in a chat with 1,000 places.

python -m tests.benchmarks.reading
"""

import random
import time
from statistics import median

import numpy as np

from bot.core import router
from bot.core.conversation.events import Address, Profile, Said
from bot.core.conversation.turn import Turn
from bot.runtime import interpreter
from tests.benchmarks.talk import NOW, Scene, drink_scene, lunch_scene, rows

LENGTHS = (60, 200, 600, 4_000)
REPEATED = ("very ", "7 ", "mon ", "add ", "1/2 ", "more lemon and ", "もっと", "月", "1日", "★")


def milliseconds(records, text, **how):
    chat, rng = Scene(records).chat, np.random.default_rng(0)
    said = Said(at=Address(chat.id, "u2"), profile=Profile(), text=text, message="m", **how)
    start = time.process_time()
    router.respond(Turn(chat, said, NOW, rng, router.FEATURES))
    return 1_000 * (time.process_time() - start)


def main():
    rng, lunch = random.Random(0), Scene(lunch_scene("en"))
    lunch.play(Said, text="/lunch add " + "\n".join(f"Grill {n}" for n in range(990)))
    ways = [
        (lunch.records, {"about": "card"}),
        (lunch.records, {"addressed": True}),
        (drink_scene("en"), {"about": "card"}),
    ]
    texts = [row[-1] for name in ("lunch.tsv", "drinks.tsv") for row in rows("blind", name)]
    japanese = [text for text in texts if not text.isascii()]
    router.warm_up()
    interpreter.tune()
    kinds = {"one reply": rng.sample(texts, 100)}
    for n in LENGTHS:
        joined = [
            " ".join(rng.choices(pool, k=400)) for pool in (texts, japanese) for _ in range(5)
        ]
        kinds[f"{n} characters"] = [text[:n] for text in joined + [w * n for w in REPEATED]]
    for kind, sample in kinds.items():
        times = [milliseconds(records, text, **how) for text in sample for records, how in ways]
        print(f"{kind}: median {median(times):.1f} ms, worst {max(times):.1f} ms")


if __name__ == "__main__":
    main()
