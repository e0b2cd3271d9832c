"""Times lists of every format, at a hundredth of the limit, a tenth and the limit.

python -m tests.benchmarks.lists
"""

import json
import tempfile
from datetime import date, timedelta
from pathlib import Path
from time import perf_counter

from tests.core.test_lists import workbook, zipped
from tests.team import Team


def places(n, link=850):
    return [(f"Place {k}", f"https://example.com/{k}/{'x' * link}") for k in range(n)]


def kml(n):
    marks = (
        f"<Placemark><name>{a}</name><description>{b}</description></Placemark>"
        for a, b in places(n)
    )
    return f"<kml>{''.join(marks)}</kml>"


def past(n):
    days = (date(2026, 12, 31) - timedelta(k // 10) for k in range(24 * n))
    rows = (
        f"{day},Restaurant {day.day},Person {k % 10},{k % 89 + 11}" for k, day in enumerate(days)
    )
    return "\n".join(["date,place,person,score", *rows])


def shift_jis(n):
    return "\n".join(["店名,メモ", *(f"店{k},{'うまい' * 160}" for k in range(n))]).encode("cp932")


FORMATS = {
    "CSV": lambda n: "\n".join(["name,link", *map(",".join, places(n))]),
    "Shift_JIS": shift_jis,
    "text": lambda n: "\n".join(map(" ".join, places(n))),
    "Markdown": lambda n: "\n".join(f"- [{a}]({b})" for a, b in places(n)),
    "Markdown table": lambda n: "\n".join(["|name|link|", "|--|--|", *map("|".join, places(n))]),
    "JSON": lambda n: json.dumps([{"name": a, "url": b} for a, b in places(n)]),
    "KML": kml,
    "KMZ": lambda n: zipped({"doc.kml": kml(n)}),
    "xlsx": lambda n: workbook([("name", "link"), *places(n, 750)]),
    "past": past,
    "brackets": lambda n: "- [a](b)\n" + "\n".join(["- " + "[" * 18 + "a" * 100] * n),
    "quotes": lambda n: '"' * 1_000 * n,
    "commas": lambda n: "a," * 500 * n,
    "links": lambda n: "http://" * 140 * n,
    "digits": lambda n: "\n".join(["1 " * 490] * n),
    "spaces": lambda n: " " * 999 * n + "- a\n|",
    "wide": lambda n: "name," + "a," * 200 * n + "\n" + "b,\n" * 4 * n,
    "wide past": lambda n: "date,place," + "a," * 100 * n + "\n" + "2026-01-01,b\n" * 24 * n,
    "objects": lambda n: json.dumps([{f"k{k}": 1, "name": "a"} for k in range(24 * n)]),
    "nested": lambda n: "<kml>" + "<Placemark>" * 40 * n + "</Placemark>" * 40 * n + "</kml>",
}  # fmt: skip


def timed(data):
    with tempfile.TemporaryDirectory() as root, Team(Path(root)) as team:
        start = perf_counter()
        answer = team.upload(data if isinstance(data, bytes) else data.encode())
        return 1e3 * (perf_counter() - start), answer.text


if __name__ == "__main__":
    for name, make in FORMATS.items():
        first, small, (large, answer) = timed(make(10))[0], timed(make(100))[0], timed(make(1_000))
        print(f"{name:15} {first:4.0f}, {small:4.0f} and {large:5.0f} ms  {answer[:50]!r}")
