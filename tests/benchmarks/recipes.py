"""How many of the model-labelled recipes in tests/data/talk the whole bot takes rightly.

python -m tests.benchmarks.recipes [tuning | blind]
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from bot.core.reading.amounts import standard
from bot.core.reading.names import key
from bot.core.state.recipe import BUILT_IN
from bot.core.state.units import EXACT
from tests.team import Team

CORPUS = Path(__file__).parents[1] / "data" / "talk"
TOLERANCE = 0.03  # a page's ounces and its ml differ by this much
# An amount, a bullet or a bracket that was left in a name.
DIRT = re.compile(
    r"^\W|[-\s,.:・]$|[,:()（）]|\d ?(ml|cl|oz|tsp|tbsp|dash|個|枚)|\d/\d|^(of|a|an|to|with) "
    r"|\b(ml|cl|oz|ounces?|tsp|tbsp|teaspoons?|dash|dashes|splash|top|parts?)\b|適量|少々|さじ"
    r"|\b(cans?|bottles?|measures?|gills?|jiggers?|shots?)\b|グラス"
)


def cases(part):
    text = (CORPUS / part / "recipes.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines() if line]


def faults(team, case, command="/highball"):
    """What is wrong with the recipe and its first card, after the text is pasted."""
    answer = team.say(f"{command} {case['text']}")
    if (recipe := team.chat.recipe).name in BUILT_IN and recipe == BUILT_IN[recipe.name]:
        return [f"not taken: {answer.text}"]
    card = standard(team.say("/highball").text)
    mix = team.chat.drinks[-1].of.mix
    unclaimed = {i.name: i for i in recipe.ingredients}
    found = [] if _is_named(recipe, case) else [f"named {recipe.name}"]
    for wanted in sorted(case["ingredients"], key=lambda each: -len(each["name"])):
        name = standard(wanted["name"])
        if ours := min((each for each in unclaimed if name in each), key=len, default=None):
            found += _amount_faults(unclaimed.pop(ours), mix[ours], wanted["ml"])
        elif wanted["ml"] or not any(name in note.name for note in recipe.notes):
            found.append(f"no ingredient {name}")
    others = [standard(word) for word in case["other"]]
    found += [f"{word} is not on the card" for word in (*others, *mix) if word not in card]
    found += [
        f"{name} is no ingredient" for name in unclaimed if not any(w in name for w in others)
    ]
    return found + [f"unclean name {name}" for name in mix if DIRT.search(name)]


def _is_named(recipe, case):
    """After its title, if the first line is one."""
    name, first = key(case["name"]), key(case["text"].splitlines()[0])
    return name not in first or name in key(recipe.name) or key(recipe.name) in first


def _amount_faults(ingredient, amount, ml):
    unit = ingredient.measure
    if ml is None:
        right = unit not in EXACT
    else:
        right = unit.kind == "volume" and abs(amount * unit.size - ml) <= TOLERANCE * ml
    return [] if right else [f"{ingredient.name} is {amount:g} {unit.symbol}, not {ml} ml"]


def score(part):
    wrong = {}
    for n, case in enumerate(cases(part)):
        with (
            tempfile.TemporaryDirectory() as folder,
            Team(Path(folder), locale=case["language"]) as team,
        ):
            if found := faults(team, case):
                wrong[f"{n + 1}. {case['name']}"] = found
    return wrong


if __name__ == "__main__":
    part = sys.argv[1] if sys.argv[1:] else "blind"
    wrong, total = score(part), len(cases(part))
    print(f"{part}: {total - len(wrong)} of {total} taken rightly")
    for name, found in wrong.items():
        print(f"    {name}: {'; '.join(found)}")
