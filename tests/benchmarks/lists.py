"""Times, in CPU, lists of every format, at a hundredth of the limit, a tenth and the limit.

A list that needs a preview is read twice: to show it, and to import it.

python -m tests.benchmarks.lists
"""

import json
import tempfile
from datetime import date, timedelta
from pathlib import Path
from time import process_time

from tests.core.test_lists import workbook
from tests.hostile import row, xlsx, zipped
from tests.team import Team


def places(n, link=950):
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


def wide_past(n):
    """A column for each of 64 people."""
    days = (date(2026, 12, 31) - timedelta(k) for k in range(3 * n // 4))
    rows = ([str(day), f"Place {day.day}", *range(20, 84)] for day in days)
    return [["date", "place", *(f"Person {k}" for k in range(64))], *rows]


def numbered(n, line):
    return "\n".join(line.format(k) for k in range(n))


def shift_jis(n):
    return "\n".join(["店名,メモ", *(f"店{k},{'うまい' * 95}" for k in range(n))]).encode("cp932")


FORMATS = {
    "CSV": lambda n: "\n".join(["name,link", *map(",".join, places(n))]),
    "Shift_JIS": shift_jis,
    "text": lambda n: "\n".join(map(" ".join, places(n))),
    "Markdown": lambda n: "\n".join(f"- [{a}]({b})" for a, b in places(n)),
    "Markdown table": lambda n: "\n".join(["|name|link|", "|--|--|", *map("|".join, places(n))]),
    "JSON": lambda n: json.dumps([{"name": a, "url": b} for a, b in places(n)]),
    "KML": kml,
    "KMZ": lambda n: zipped({"doc.kml": kml(n)}),
    "xlsx": lambda n: workbook([("name", "link"), *places(n)]),
    "past": past,
    "wide xlsx past": lambda n: workbook(wide_past(n)),
    "opinions": lambda n: "place,score\n" + "Soba,80\n" * 24 * n,
    "dates": lambda n: "date,place\n" + numbered(5 * n, "Mon 1 Jan {},Soba"),
    "branches": lambda n: "name,address\n" + numbered(5 * n, "Soba,{} Main St"),
    "remarks": lambda n: numbered(5 * n, "A{}" + " (mon, closed)" * 2),
    "dashes": lambda n: numbered(5 * n, "A{}" + ", 1 a" * 6),
    "labels": lambda n: "Soba\n" + numbered(5 * n - 1, "Tags: {}" + " a" * 12),
    "closures": lambda n: "name,closed\n" + numbered(n // 2, "{0}," + "mon " * 13 + "{0}"),
    "tags": lambda n: "name,tags\n" + numbered(n, "{0}," + "a " * 95 + "{0}"),
    "markup": lambda n: numbered(5 * n, "{}" + "<b>a&amp;[" * 3),
    "long names": lambda n: "name\n" + numbered(2 * n, "{}" + "㌖" * 95),
    "cells": lambda n: numbered(2 * n, ",".join(["{0}"] * 250)).replace(",1", ",")[:1_990_000],
    "columns": lambda n: "name," + numbered(n // 50, ",".join(f"{k} {{0}}" for k in range(249))),
    "xlsx cells": lambda n: xlsx(row(0) + row(*[1] * 100) * n),
    "xlsx styles": lambda n: xlsx(styles=f"<cellXfs>{'<xf/>' * 330 * n}</cellXfs>"),
    "brackets": lambda n: "- [a](b)\n" + "\n".join(["- " + "[" * 18 + "a" * 100] * n),
    "quotes": lambda n: '"' * 2_000 * n,
    "commas": lambda n: "a," * 1_000 * n,
    "links": lambda n: "http://" * 280 * n,
    "digits": lambda n: "\n".join(["1 " * 490] * 2 * n),
    "spaces": lambda n: " " * 1_999 * n + "- a\n|",
    "wide": lambda n: "name," + "a," * 200 * n + "\n" + "b,\n" * 4 * n,
    "wide past": lambda n: "date,place," + "a," * 100 * n + "\n" + "2026-01-01,b\n" * 24 * n,
    "objects": lambda n: json.dumps([{f"k{k}": 1, "name": "a"} for k in range(24 * n)]),
    "nested": lambda n: "<kml>" + "<Placemark>" * 40 * n + "</Placemark>" * 40 * n + "</kml>",
}  # fmt: skip


def timed(data):
    with tempfile.TemporaryDirectory() as root, Team(Path(root)) as team:
        start = process_time()
        answer = team.bring(data if isinstance(data, bytes) else data.encode())
        return 1e3 * (process_time() - start), answer.text


if __name__ == "__main__":
    for name, make in FORMATS.items():
        first, small, (large, answer) = timed(make(10))[0], timed(make(100))[0], timed(make(1_000))
        print(f"{name:15} {first:4.0f}, {small:4.0f} and {large:5.0f} ms  {answer[:50]!r}")
