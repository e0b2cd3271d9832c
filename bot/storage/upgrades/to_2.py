"""Format 1 kept its cards as English sentences. This reads the facts back out of them."""

import re
from typing import Any

Document = dict[str, Any]

_PICK_REASONS = {
    "The only place": "only_place",
    "No ratings to go on": "unrated",
    "Your favourite so far": "favourite",
    "One of your favourites": "a_favourite",
    "Still uncertain": "uncertain",
    "A close rival": "rival",
    "A change, while": "favourite_resting",
    "Not a favourite": "another_chance",
}
_MIX_REASONS = {
    "The house mix": "house",
    "A first try.": "first",
    "A first try, guided": "borrowed",
    "A repeat: another rating": "compare",
    "A repeat: it is the best": "settled",
    "A repeat: it looks the best": "confirm",
    "Not tasted yet": "promising",
    "Close to the best": "nearby",
    "Exploring": "exploring",
}
_WHY = {
    "Replaced by another pick.": "another",
    "Replaced: we ate elsewhere.": "elsewhere",
    "Replaced: closed today.": "closed",
    "Replaced: removed.": "removed",
    "Skipped.": "skipped",
    "Replaced by what was poured.": "poured",
}
_NEVER = "0001-01-01"


def upgrade(old: Document) -> list[Document]:
    match old.get("type"):
        case "vote":
            old["type"] = "rated"
            return [old]
        case "place":
            day = old.pop("shut_on")
            return [old | {"shut": [{"first": day, "last": day}]} if day else old]
        case "configured":
            new = _configured(dict(old["changes"]))
        case "lunch":
            new = [_lunch(old)]
        case "drink":
            new = [_drink(old)]
        case "replaced":
            new = [_replaced(old)]
        case _:
            return [old]
    if "key" in old:
        new[0]["key"] = old["key"]
    return new


def _configured(changes: Document) -> list[Document]:
    """What the bot kept track of by itself was stored among the settings."""
    facts: list[Document] = []
    if "active" in changes:
        facts.append({"type": "present", "active": changes.pop("active")})
    if "since" in changes:
        facts.append({"type": "retimed", "at": changes.pop("since")})
    if changes.pop("invited", False):
        facts.append({"type": "invited"})
    if changes.pop("asked", False):
        facts.append({"type": "prompted"})
    if day := changes.pop("posted_on", ""):
        facts.append({"type": "came_due", "day": day})
    if day := changes.pop("forgot_on", ""):
        facts.append({"type": "forgot", "day": day})
    if "needs" in changes:
        facts.append({"type": "unruled", "kind": "need"})
        if tags := changes.pop("needs"):
            facts.append({"type": "ruled", "kind": "need", "tags": tags})
    if "time" in changes:
        changes["time"] += ":00"
    if "paused_until" in changes:
        changes["paused_until"] = changes["paused_until"] or _NEVER
    return [{"type": "configured", **changes}, *facts] if changes or not facts else facts


def _lunch(old: Document) -> Document:
    lunch, note = {name: old[name] for name in ("card", "day", "place")}, old["note"]
    if not note:
        return {"type": "ate", **lunch, "told_later": old["heading"].startswith("On ")}
    pick = {"type": "picked", **lunch, "reason": _code(note, _PICK_REASONS), "asks": old["asks"]}
    if found := re.search(r"([\d,]+) visits?; last time (\w+)", note):
        pick["visits"] = int(found[1].replace(",", ""))
        pick["days_since"] = int({"today": 0, "yesterday": 1}.get(found[2], found[2]))
    if found := re.match(r"About (\d+)(%?)", note):
        pick |= {"expected": int(found[1]), "in_thumbs": bool(found[2])}
    return pick


def _drink(old: Document) -> Document:
    heading, note = old["heading"], old["note"]
    drink = {name: old[name] for name in ("card", "day", "recipe", "mix", "scale")}
    drink["guide"] = True
    drink["units"] = {name: _unit(heading, name) for name in old["mix"]}
    drink["strength"] = int(found[1]) if (found := re.match(r"(\d+)% alcohol", note)) else None
    if not (found := re.search(r"Predicted (\d+)/100 \(90%: (\d+)–(\d+)\)", note)):
        return {"type": "poured", **drink}
    return {
        "type": "suggested",
        **drink,
        "reason": _code(note, _MIX_REASONS),
        "expected": [int(found[2]), int(found[1]), int(found[3])],
        "settled": "unlikely to gain much" in note,
    }


def _unit(heading: str, ingredient: str) -> str:
    """An ingredient that was left out showed no unit, and needs none."""
    found = re.search(rf"[:,] {re.escape(ingredient)} [-+\d.e]+ ([^\s,]+)(,|$)", heading)
    return found[1] if found else "ml"


def _replaced(old: Document) -> Document:
    replaced = {"type": "replaced", "card": old["card"]}
    if found := re.fullmatch(r"Replaced: not tagged (.*)\.", old["why"]):
        return replaced | {"why": "untagged", "tags": found[1].split(" and ")}
    return replaced | {"why": _WHY[old["why"]]}


def _code(note: str, codes: dict[str, str]) -> str:
    (code,) = (code for words, code in codes.items() if words in note)
    return code
