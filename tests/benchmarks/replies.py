"""How the reader does on the model-labelled replies in tests/data/replies.

python -m tests.benchmarks.replies [tuning | held-out]
"""

import sys
from collections import defaultdict
from pathlib import Path

from bot.core.reading.replies import Unclear, read_rating
from bot.core.saying.messages import Refusal

CORPUS = Path(__file__).parents[1] / "data" / "replies"


def fates(part):
    """The replies, by what they are and what became of them."""
    found = defaultdict(list)
    for line in (CORPUS / f"{part}.tsv").read_text("utf-8").splitlines():
        label, text = line.split("\t")
        try:
            read = read_rating(text)
        except Refusal:
            read = Unclear(())
        if read is None or isinstance(read, Unclear):
            fate = "asked" if read else "ignored"
        else:
            value = {True: "up", False: "down"}[read] if isinstance(read, bool) else f"{read:g}"
            fate = "counted" if label in (value, "talk") else "wrong"
        found["talk" if label == "talk" else "rating", fate].append(text)
    return found


if __name__ == "__main__":
    for (kind, fate), texts in sorted(fates(sys.argv[1] if sys.argv[1:] else "held-out").items()):
        expected = (kind, fate) in (("talk", "ignored"), ("rating", "counted"))
        print(f"{kind}, {fate}: {len(texts)}", *([] if expected else texts), sep="\n    ")
