"""How the reader does on the model-labelled replies that have numbers in them.

python -m tests.benchmarks.replies
"""

from collections import defaultdict
from pathlib import Path

from bot.core.reading.replies import read_meal_reply

CORPUS = Path(__file__).parents[1] / "data" / "talk" / "tuning" / "numbers.tsv"


def fates():
    """The replies, by what they are and what became of them."""
    found = defaultdict(list)
    for line in CORPUS.read_text("utf-8").splitlines():
        label, text = line.split("\t")
        read = read_meal_reply(text).rating
        if not isinstance(read, float | bool):
            fate = "asked" if read else "ignored"
        else:
            value = {True: "up", False: "down"}[read] if isinstance(read, bool) else f"{read:g}"
            fate = "counted" if label in (value, "talk") else "wrong"
        found["talk" if label == "talk" else "rating", fate].append(text)
    return found


if __name__ == "__main__":
    for (kind, fate), texts in sorted(fates().items()):
        expected = (kind, fate) in (("talk", "ignored"), ("rating", "counted"))
        print(f"{kind}, {fate}: {len(texts)}", *([] if expected else texts), sep="\n    ")
