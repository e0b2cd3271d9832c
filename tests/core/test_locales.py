"""What people type is data: the templates, their files, and a language of one's own."""

import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.reading import templates
from bot.core.reading.locales import definition, definitions
from bot.core.reading.patterns import Scan
from bot.core.reading.tokens import keys
from bot.core.saying.language import LANGUAGES
from tests.running import ROOT


def matches(template, text):
    tokens = keys(text)
    return len(tokens) in templates.compiled("en", template).ends(Scan(tokens, {}), 0)


@pytest.mark.parametrize(
    ("template", "text", "expected"),
    [
        ("[very] (good | fine) food", "Very  GOOD food", True),
        ("[very] (good | fine) food", "good food zzz", False),
        ("good", "goodness", False),
        ("(so)* its good", "sooo so it’s good", True),
        ("うま (い | かった)", "ｳﾏかった", True),
        ("{number} stars", "4.5 stars", True),
        ("{number} stars", "4:30 stars", False),
        (r"a \( b", "a(b", True),
        ("a\nb", "b", True),
    ],
)
def test_a_template_matches_the_whole_text_or_nothing(template, text, expected):
    assert matches(template, text) is expected


@pytest.mark.parametrize("template", ["(a | b", "a]", "<a b>", "{a"])
def test_a_broken_template_is_named(template):
    with pytest.raises(ValueError, match="unmatched bracket"):
        templates.compiled("en", template)


def _grow(inner):
    """Each is a template, and the regular expression that means the same."""
    two = st.tuples(inner, inner)
    return st.one_of(
        two.map(lambda p: (f"{p[0][0]} {p[1][0]}", p[0][1] + p[1][1])),
        two.map(lambda p: (f"({p[0][0]} | {p[1][0]})", f"(?:{p[0][1]}|{p[1][1]})")),
        inner.map(lambda one: (f"[{one[0]}]", f"(?:{one[1]})?")),
        inner.map(lambda one: (f"({one[0]})*", f"(?:{one[1]})*")),
    )


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.recursive(st.sampled_from([(c, c) for c in "abc"]), _grow, max_leaves=6),
    st.text("abc", min_size=1, max_size=6),
)
def test_a_template_matches_what_its_regular_expression_does(both, letters):
    template, expression = both
    assert matches(template, " ".join(letters)) == bool(re.fullmatch(expression, letters))


def strings(defined):
    if isinstance(defined, dict):
        return [text for each in defined.values() for text in strings(each)]
    return [defined] if isinstance(defined, str) else []


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_rule_that_a_template_names_is_defined(code):
    known = {*templates.BUILT_IN, *templates.SUPPLIED, "name"}
    for template in strings(definitions(code)):
        templates.compiled(code, template)
        named = set(re.findall(r"(?<!\\)[<{]([\w.-]+)", template)) - known
        assert [name for name in named if not definition(code, name)] == []


def test_the_source_holds_no_japanese():
    for path in (ROOT / "bot").rglob("*.py"):
        assert not re.search("[ぁ-んァ-ン一-龥]", path.read_text("utf-8")), path


MADE_UP = {
    "commands.toml": """
today = ["nuna"]
tomorrow = ["posta"]
[command]
add = ["plusu"]
""",
    "days.toml": """
when = "{date_day:on}"
date_day = "{date_nearby:nearby} | {weekday_name:weekday}"
[date_nearby]
0 = "<today>"
1 = "<tomorrow>"
""",
    "talk.toml": """
filler = "blip"
loose = "{when}"
subject = "{ingredient}"
[verdict]
up = "[mega] njam"
down = "njam nix"
[remark]
wish = "{subject:more} plu"
[statement]
out = "{when} mi foresti"
closed = "{place} {when} fermi"
""",
    "messages.po": """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Undo"
msgstr "Malfari"
""",
}
CONVERSATION = """
import sys
from pathlib import Path
from tests.team import Team
with Team(Path(sys.argv[1]), locale="eo") as team:
    print(list(team.say("/lunch plusu Soba, Curry").buttons)[-1])
    card = team.say("/lunch")
    team.say("blip, mega njam", to=card)
    team.say("njam nix", "u2", to=card)
    print(*(value for *_, value in team.ratings()))
    team.say("posta mi foresti", addressed=True)
    print(team.chat.setup.rules["u1"][0].when.first)
    team.say("Soba vendredo fermi", addressed=True)
    print(team.chat.listed[0].shut[0].first)
    team.say("lemon plu", to=team.say("/highball"))
    print(team.chat.drinks[0].wishes()[0][1])
"""


def test_a_made_up_language_is_added_from_files_alone(tmp_path):
    """It borrows Esperanto's code, and so Babel's names for the days."""
    for folder in ("bot", "engine", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("data"))
    (folder := tmp_path / "bot" / "locales" / "eo").mkdir()
    for name, text in MADE_UP.items():
        (folder / name).write_text(text, "utf-8")
    command = [sys.executable, "-c", CONVERSATION, tmp_path / "data"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.stdout.splitlines() == [
        "Malfari",
        "up down",
        "2027-01-05",
        "2027-01-08",
        "Wish(ingredient='lemon', direction=1)",
    ], result.stderr
