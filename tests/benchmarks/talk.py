"""What the bot makes of the model-labelled replies and requests in tests/data/talk.

python -m tests.benchmarks.talk [tuning | blind] [--list]
"""

import sys
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
import numpy as np

from bot.core.conversation.effects import Answer, Asked, Refused, every, last
from bot.core.conversation.events import Address, Pressed, Profile, Said
from bot.core.conversation.turn import Memory, Turn
from bot.core.reading.tags import meaning
from bot.core.router import FEATURES, respond
from bot.core.state.chat import Chat
from bot.core.state.records import Changed, Flagged, Notified, Posted, Rated

CORPUS = Path(__file__).parents[1] / "data" / "talk"
NOW = datetime(2027, 1, 13, 12, 10, tzinfo=UTC)
COMING = {f"{day:%a}".lower(): day for day in (NOW.date() + timedelta(n) for n in range(7))}
PLACES = """name,tags
Soba Aoba,noodles
Thai Orchid,vegan shellfish
Burger Barn,cheap
Chipotle,halal spicy
Pho Saigon,noodles pork
松屋,pork
大戸屋,vegetarian
すき家,cheap
サイゼリヤ,cheap"""
# In the drink of the corpus, each taste comes from one ingredient.
SOURCES = {"strong": "whisky", "watery": "-whisky", "sweet": "cola", "sour": "lemon"}


class Scene:
    """A chat in memory, played through the core alone."""

    def __init__(self, records=()):
        self.chat, self.memory, self.records = Chat("test:1"), Memory(), []
        self.store(records)

    def store(self, records):
        self.records += records
        self.chat = Chat("test:1")
        for record in self.records:
            self.chat.apply(record)

    def play(self, kind, who="u2", **fields):
        event = kind(at=Address("test:1", who), profile=Profile(), discreet=True, **fields)
        rng = np.random.default_rng(len(self.records))
        turn = Turn(self.chat, event, NOW, rng, FEATURES, memory=self.memory)
        result = respond(turn)
        self.memory = turn.memory
        self.store(result.records)
        return result

    def post(self, command):
        self.play(Said, "u1", text=command)
        self.store([Posted(list(self.chat.cards)[-1], "card")])
        return self.records


def lunch_scene(language):
    scene = Scene()
    for command in (f"language {language}", "add Soba Aoba"):
        scene.play(Said, "u1", text=f"/lunch {command}")
    scene.post("/lunch")
    scene.play(Said, text=f"/lunch add {PLACES}")
    return scene.records


def drink_scene(language):
    scene = Scene()
    scene.play(Said, "u1", text=f"/lunch language {language}")
    return scene.post("/highball")


def rows(part, name):
    return [line.split("\t") for line in (CORPUS / part / name).read_text("utf-8").splitlines()]


def replied(records, text):
    """Its rating as a label, its wishes, whether it changed anything else, and whether it asked."""
    result = Scene(records).play(Said, text=text, message="m", about="card")
    rated = next((record for record in result.records if isinstance(record, Rated)), None)
    value = rated.value if rated else None
    label = {True: "up", False: "down"}[value] if isinstance(value, bool) else value
    wishes = set(map(tuple, map(msgspec.structs.astuple, rated.wishes))) if rated else set()
    acted = any(not isinstance(record, Rated) for record in result.records)
    asked = bool(every(Answer, result.effects))
    return f"{label:g}" if isinstance(label, float) else label, wishes, acted, asked


def wanted(remarks):
    """Bitterness has no one source, so a remark on it is rightly asked about."""
    found = set()
    for remark in remarks.split():
        if (source := SOURCES.get(remark[:-1], remark[:-1])) not in ("", "bitter"):
            sign = (1 if remark[-1] == "+" else -1) * (-1 if source[0] == "-" else 1)
            found.add((source.lstrip("-"), sign))
    return found


def reply_fate(records, label, remarks, text):
    rating, wishes, acted, asked = replied(records, text)
    if acted or rating not in (None, label) or wishes - wanted(remarks):
        return "wrong"
    if label in ("talk", "-") and remarks == "-":
        return "talk proposed" if asked else "talk ignored"
    if label == "mixed" and remarks == "-":
        return "mixed"
    has_its_rating = rating == label or label in ("-", "mixed")
    if has_its_rating and wishes == wanted(remarks) and (not asked or label == "mixed"):
        return "counted" if wishes or rating else "missed"
    return "asked" if asked else "missed"


def outcome(result):
    """What a request did, less what may rightly differ between two ways to ask for it."""
    facts = []
    for record in result.records:
        if not isinstance(record, Changed | Flagged | Notified):
            fact = msgspec.to_builtins(record)
            for field in fact.keys() & {"tags", "tagged", "needed", "avoided"}:
                fact[field] = sorted(map(meaning, fact[field]))
            facts.append(fact)
    messages = [answer.message for answer in every(Answer, result.effects)]
    return facts or [(message.title, message.text) for message in messages]


def unambiguous(command):
    """In a label, `fri` is the coming Friday. Typed, it would close a place on every one."""
    start, _space, last_word = command.rpartition(" ")
    if last_word in COMING and start.startswith(("/lunch closed", "/lunch pause")):
        return f"{start} from {COMING[last_word]} through {COMING[last_word]}"
    return command


def request_fate(records, to, command, text):
    command = unambiguous(command)
    expected, scene = outcome(Scene(records).play(Said, text=command)), Scene(records)
    how = {"about": "card"} if to == "card" else {"addressed": True}
    result = scene.play(Said, text=text, message="m", **how)
    question = last(Answer, result.effects)
    proposed = last(Asked, result.effects) and len(last(Asked, result.effects).options) == 1
    if proposed and not result.records:
        result = scene.play(Pressed, data=question.message.buttons[0][0].data)
    if outcome(result)[: len(expected)] == expected:  # a closed pick is also replaced
        return "request proposed" if proposed else "request done"
    if proposed:
        return "request wrongly proposed"
    return "wrong" if result.records and not last(Refused, result.effects) else "request missed"


def fates(part):
    """The texts, by what became of them."""
    found = defaultdict(list)
    lunches = {language: lunch_scene(language) for language in ("en", "ja")}
    drinks = {language: drink_scene(language) for language in ("en", "ja")}
    for language, label, text in rows(part, "lunch.tsv"):
        found[reply_fate(lunches[language], label, "-", text)].append(f"{label}: {text}")
    for language, label, remarks, text in rows(part, "drinks.tsv"):
        fate = reply_fate(drinks[language], label, remarks, text)
        found[fate].append(f"{label} {remarks}: {text}")
    for language, to, command, text in rows(part, "requests.tsv"):
        found[request_fate(lunches[language], to, command, text)].append(f"{command}: {text}")
    return found


def shares(found):
    def share(some, others):
        count = sum(len(found[fate]) for fate in some)
        return count / (count + sum(len(found[fate]) for fate in others))

    return {
        "verdicts and remarks counted with no question": share(["counted"], ["asked", "missed"]),
        "requests done or rightly proposed": share(
            ["request done", "request proposed"], ["request missed", "request wrongly proposed"]
        ),
        "talk that draws a proposal": share(["talk proposed"], ["talk ignored"]),
    }


if __name__ == "__main__":
    found = fates(sys.argv[1] if sys.argv[1:] else "blind")
    for name, share in shares(found).items():
        print(f"{name}: {share:.1%}")
    for fate, texts in sorted(found.items()):
        is_right = fate in ("counted", "mixed", "talk ignored", "request done", "request proposed")
        listed = texts if "--list" in sys.argv and not is_right else []
        print(f"{fate}: {len(texts)}", *listed, sep="\n    ")
