"""Times every command, replies to cards and files on the costliest input, and prints the worst.

python -m tests.benchmarks.hostile [commands] [files]
"""

import gc
import json
import sys
import tempfile
from datetime import timedelta
from itertools import count, cycle, islice
from pathlib import Path
from time import process_time

from tests.hostile import hyperlinks, number_format, row, xlsx, zipped
from tests.team import Team

LENGTH, SHOWN = 990, 12
LUNCH = """another,ate,add,places,remove,rename,rename A ->,closed,closed A,tag,tag A,untag,untag A,
need,avoid,note,note A,rate,tour,me,me need,me avoid,me days,me out,who,vote,skip,history,settings,
variety,schedule,holidays,pause,resume,language,model,export,forget,undo,stats,help,"""
HIGHBALL = "another,best,history,stats,poured,recipe,recipe x:,model,undo,help,more,"
COMMANDS = [
    *(f"/lunch {words.strip()}" for words in LUNCH.split(",")),
    *(f"/highball {words}" for words in HIGHBALL.split(",")),
    *("/stats", "/help", "/start"),
]
REPEATED = [
    "ﷺ ", "ﷺ", "ﷺ,", "㌖ ", "㌖", "㌖,", "½", "1 ﷺ", "A,", "A ", "A and ", "A 1,", "Soba, ",
    "Soba 90, ", "Sob,", "Sobb,", "tag1,", "tag1 ", "no tag1,", "tag1 and ", "1", "1 ",
    "1,", "1-", "1:", "1/", "~1", "mon ", "mon,", "mon-", "mon for ", "月", "1 jan ", "1/2-",
    "2027-01-05,", "today ", "今日", '"', "“", "“”", '"A",', "(", "a\u0301", "\u0301\u0316",
    "\u0f73", "👍", "★", "too sweet ", "very ", "cola 1,", "a", ",", "-", ".", "A\n",
    "http://",
]  # fmt: skip
ENDINGS = ("", " mon", " 90")


def fill(parts):
    return "".join(islice(parts, LENGTH))[:LENGTH]


TEXTS = {repr(part): fill(cycle([part])) for part in REPEATED} | {
    "nested quotes": "“" * 495 + "”" * 495,
    "different places": fill(f"Place {n}," for n in count()),
    "different tags": fill(f"tag{n}," for n in count()),
    "unknown tags": fill(f"gat{n}x," for n in count()),
    "forty unknown tags": fill(f"gat{n % 40}x," for n in count()),
    "different lines": fill(f"x{n}\n" for n in count()),
    "negated tags": fill(f"no t{n}," for n in count()),
    "different numbers": fill(f"{n}," for n in count()),
    "different ratings": fill(f"Place {n} 9," for n in count()),
}


def places(n, tags):
    names = ["A", "Soba", "㌖", *(f"Place {k}" for k in range(n - 3))]
    rows = (
        f"{name},{' '.join(f'tag{(7 * k + t) % 2_000}' for t in range(tags))}"
        for k, name in enumerate(names)
    )
    return "\n".join(["name,tags", *rows]).encode()


def timed(team, act, *arguments, **fields):
    """In ms of CPU. Whatever it changed is undone."""
    team.now += timedelta(seconds=1)
    start = process_time()
    answer = act(*arguments, **fields)
    spent = 1e3 * (process_time() - start)
    if answer and "Undo" in answer.buttons:
        team.press(answer, "Undo")
    return spent, answer.text if answer else ""


def messages(team):
    cards = {"to a lunch": team.say("/lunch"), "to a drink": team.say("/highball")}
    team.say("/lunch holidays JP")  # so that no input is charged for loading the calendars
    team.say("/lunch schedule Tokyo")
    gc.freeze()
    for name, text in TEXTS.items():
        for command in COMMANDS:
            for end in ENDINGS if command.endswith(("closed", "rate", "need", "ate")) else [""]:
                typed = f"{command} {text[: LENGTH - len(end)]}{end}"
                yield command, name + end, *timed(team, team.say, typed)
        for label, card in cards.items():
            yield label, name, *timed(team, team.say, text, to=card)
        yield "to a question", name, *timed(team, team.say, text, to=team.say("/lunch remove"))


def many(text, size=950_000):
    return text * (size // len(text.encode()))


def kmz(body):
    return zipped({"doc.kml": f"<kml>{body}</kml>"})


def table(heading, cell, rows=1_000):
    return "\n".join([heading, *(f"{n} {cell}" for n in range(rows))]).encode()


LONG = "x " * 200_000
ENTITY = f'<!DOCTYPE sst [<!ENTITY a "{"x" * 250}">]>'
FILES = {
    "5,000 sheets": lambda: xlsx(row(0) + row(1) * 4_000, sheets=5_000),
    "10 sheets of one part": lambda: xlsx(many("<row><c/></row>", 370_000), sheets=10),
    "one long string": lambda: xlsx(row(0) + row(*[2] * 20) * 1_000, [LONG]),
    "one string of ﷺ": lambda: xlsx(row(0) + row(2) * 4_000, ["ﷺ" * 2_000]),
    "one long link": lambda: xlsx(
        row(0) + row(1) * 4_000, after=hyperlinks(range(4_000)), link="http://" + "x" * 400_000
    ),
    "one long namespace": lambda: xlsx(
        after=f'<x xmlns="{"n" * 100_000}">{many("<a/>", 200_000)}</x>'
    ),
    "entities": lambda: xlsx(strings=[many("&a;")], prolog=ENTITY),
    "shared strings": lambda: xlsx(strings=[""] * 59_000),
    "styles": lambda: xlsx(styles=f"<cellXfs>{many('<xf/>')}</cellXfs>"),
    "fonts": lambda: xlsx(styles=f"<fonts>{many('<font/>')}</fonts>"),
    "one long number format": lambda: xlsx(styles=number_format("[" * 20_000, 20)),
    "defined names": lambda: xlsx(
        names="<definedNames>" + many('<definedName name="a">A1</definedName>') + "</definedNames>"
    ),
    "merged cells": lambda: xlsx(
        after="<mergeCells>" + many('<mergeCell ref="A1:XFD1048576"/>') + "</mergeCells>"
    ),
    "validations": lambda: xlsx(
        after="<dataValidations>" + many('<dataValidation sqref="A1"/>') + "</dataValidations>"
    ),
    "hyperlinks": lambda: xlsx(after=hyperlinks(range(25_000)), link="http://a.example"),
    "empty cells": lambda: xlsx(f"<row>{many('<c/>')}</row>"),
    "far cells": lambda: xlsx(row(0) + '<row><c r="BH2"><v>1</v></c></row>' * 24_000),
    "far rows": lambda: xlsx(row(0) + '<row r="1048576"><c><v>1</v></c></row>'),
    "KMZ of nested marks": lambda: kmz("<Placemark>" * 40_000 + "</Placemark>" * 40_000),
    "KMZ of fields": lambda: kmz(
        many(
            "<Placemark><name>a</name><ExtendedData>"
            + "".join(f'<Data name="ﷺ{n}"/>' for n in range(60))
            + "</ExtendedData></Placemark>"
        )
    ),
    "KMZ of quotes": lambda: kmz(
        f"<Placemark><name>{'“' * 150_000}{'”' * 150_000}</name></Placemark>"
    ),
    "KMZ of a namespace": lambda: kmz(f'<x xmlns="{"n" * 100_000}">{many("<a/>", 200_000)}</x>'),
    "KMZ of links": lambda: kmz(
        f"<Placemark><description>{many('www.,')}</description></Placemark>"
    ),
    "JSON of keys": lambda: json.dumps(
        [{"name": "a"} | {f"{n}ﷺ{k}": 1 for k in range(45)} for n in range(1_200)],
        ensure_ascii=False,
    ),
    "JSON of ﷺ": lambda: f'["{many("ﷺ")}"]',
    "JSON of ㌖": lambda: json.dumps(
        [f"{n}{'㌖' * 300}" for n in range(1_000)], ensure_ascii=False
    ),
    "JSON of marks": lambda: '["a' + many("\u0301\u0316", 200_000) + '"]',
    "JSON of spaces": lambda: f'["({many(" ", 50_000)}x http://a.example"]',
    "JSON of tags": lambda: f'[{{"name": "a", "tags": "{many("a ")}"}}]',
    "JSON of closures": lambda: f'[{{"name": "a", "closed": "{many("2027-", 50_000)}"}}]',
    "JSON of days": lambda: f'[{{"name": "a", "closed": "{many("mon,")}"}}]',
    "CSV of ﷺ": lambda: table("name", "ﷺ" * 300),
    "CSV of tags": lambda: table("name,tags", "," + "a " * 480),
    "CSV of closures": lambda: table("name,closed", "," + "2027-" * 190),
    "CSV of days": lambda: table("name,closed", "," + "月;" * 240),
    "lines of ﷺ": lambda: "\n".join(f"{n} {'ﷺ' * 300}" for n in range(1_000)),
    "lines of dashes": lambda: "\n".join(f"{n}{' - a' * 240}" for n in range(1_000)),
    "past of ﷺ": lambda: "date,place,score\n"
    + "\n".join(f"2026-01-01,a,{n}{'ﷺ' * 60}" for n in range(4_500)),
    "past of columns": lambda: "\n".join(
        ["date,place," + ",".join(f"p{k}" for k in range(58))]
        + [f"2026-01-01,a,{','.join([f'{n} ' + '1 ' * 38] * 58)}" for n in range(200)]
    ),
    "past of words": lambda: "date,place,score\n"
    + "\n".join(f"2026-01-01,a,{n} {'1 ' * 90}" for n in range(4_500)),
}  # fmt: skip


def files(team):
    team.upload(xlsx())
    for name, make in FILES.items():
        data = make()
        yield name, "", *timed(team, team.upload, data.encode() if isinstance(data, str) else data)


def report(title, cases, chat, shown):
    """The worst input of each command, worst first."""
    with tempfile.TemporaryDirectory() as root, Team(Path(root)) as team:
        team.upload(chat)
        results = sorted(cases(team), key=lambda result: -result[2])
    worst = {}
    for result in results:
        worst.setdefault(result[0], result)
    print(f"{title}: {len(results):,} inputs")
    for label, name, spent, answer in list(worst.values())[:shown]:
        print(f"  {label:24} {name:22} {spent:6.0f} ms  {answer[:50]!r}")


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["commands", "files"]
    if "commands" in wanted:
        report("3 places", messages, places(3, 2), SHOWN)
        report("1,000 places of 20 tags", messages, places(1_000, 20), SHOWN)
    if "files" in wanted:
        report("Files", files, places(3, 2), len(FILES))
