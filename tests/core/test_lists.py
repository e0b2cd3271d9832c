import io
import json
import re
from datetime import datetime

import openpyxl
import pytest

from bot.core import limits
from bot.core.lists.entries import Entry
from bot.core.lists.files import read_file
from bot.core.lists.text import read_list
from bot.core.state.when import Monthly, When
from tests.hostile import zipped
from tests.parsers import TODAY
from tests.team import Team, disk

LINK = "https://maps.example/place/@35.6,139.7,17z"


def workbook(rows, far=None, links=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in links:
        book.active[cell].hyperlink = LINK
    if far:
        book.active[far] = "x"
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Soba, Curry,Tacos,", ["Soba", "Curry", "Tacos"]),
        ("そば、カレー，寿司", ["そば", "カレー", "寿司"]),
        (
            "\"Eat, Drink\", “Salt, Fat”, Joe's, Bob's",
            ["Eat, Drink", "Salt, Fat", "Joe's", "Bob's"],
        ),
        ("Eat, Drink\r\n\r\n  Curry  House ", ["Eat, Drink", "Curry House"]),
        ("- Soba\n• Curry\n3. Tacos\n7 Eleven", ["Soba", "Curry", "Tacos", "7 Eleven"]),
        ("Name\tClosed\nSoba\tmon", ["Soba"]),
        ("```csv\nName\nSoba\n```", ["Soba"]),
    ],
)
def test_a_typed_list(text, names):
    assert [entry.name for entry in read_list(text, TODAY).entries] == names


@pytest.mark.parametrize(
    "text", [f"Soba {LINK}, Curry", f"Soba - {LINK}\nCurry", f"Soba\n{LINK}\nCurry"]
)
def test_a_link_follows_its_name(text):
    assert read_list(text, TODAY).entries == [Entry("Soba", LINK), Entry("Curry")]


@pytest.mark.parametrize(
    "text",
    [
        f'name,link,tags,closed\nそば,"{LINK}",Vegan cheap,mon tue\n"Eat, Drink",,,\n',
        f"\ufeffOur places;;;\r\n;;;\r\nCLOSED;Tags;Name;URL\r\n"
        f"Mon, Tue;vegan, cheap;そば;{LINK}\r\n;;Eat, Drink;\r\n;;;\r\n",
        f"Restaurant\tLink\tTags\tClosed days\r"
        f"そば\t{LINK}\tvegan;cheap\tMondays & Tuesdays\rEat, Drink\t\t\t-",
        f"sep=,\n店名,リンク,タグ,定休日\n"
        f'そば,"{LINK}",vegan、cheap,月・火曜日\n"Eat, Drink",,,なし\n',
    ],
)
def test_a_spreadsheet_however_it_is_saved(team, text):
    team.upload(text.encode())
    assert [(p.name, p.link, list(p.tags), list(p.closed)) for p in team.chat.listed] == [
        ("そば", LINK, ["vegan", "cheap"], [0, 1]),
        ("Eat, Drink", "", [], []),
    ]


@pytest.mark.parametrize(
    "head",
    [
        "Title,Note,URL,Comment\n",
        "Lunch near the office\n\nTitle,Note,URL,Tags,Comment\n,,,,\n",
        "タイトル,メモ,URL,タグ,コメント\n,,,,\n",
        "Otsikko,Muistiinpano,URL,Kommentti\n",
    ],
)
def test_a_takeout_list_in_any_language_and_twice(team, head):
    data = f'{head}Soba,"queue early,\nor late","{LINK}",\nCurry,,,\n'.encode()
    assert "Added (2): Soba, Curry" in team.bring(data).text
    team.restart()
    assert team.bring(data).text.startswith("Already listed (2): Soba, Curry")
    assert team.chat.listed[0].link == LINK


def test_a_link_needs_no_scheme(team):
    team.say("/lunch add Soba www.example.com/soba")
    (place,) = team.chat.listed
    assert (place.name, place.link) == ("Soba", "https://www.example.com/soba")


def test_one_column_keeps_its_commas_and_quotes():
    entries = read_file(b'Name\r\n"Eat, Drink"\r\n"The ""Best"" Bar"\r\n', TODAY).entries
    assert [entry.name for entry in entries] == ["Eat, Drink", 'The "Best" Bar']


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'name,tags\n"Soba,cheap\nCurry,hot\nPho,hot\n', "quote"),
        (b"x" * 20_000_000, "limit is 2 MB"),
        ("\n".join(map(str, range(limits.PLACES + 1))).encode(), "limit is 1,000"),
        (b"a\n" * 400_000, "too long"),
        (b"link,tags,closed\n,cheap,\n,,mon\n", "which column"),
        (b"", "no place"),
        (b"link,tags,closed", "which column"),
        (b"tags\ncheap\nnear", "which column"),
        (b"server:\n  host: a\n  port: 80\n  debug: yes\n", "YAML"),
        (b"<html><body><ul><li>Soba</li>\n<li>Curry</li></ul></body></html>", "HTML"),
        (b"name," + b"a," * limits.COLUMNS + b"\nSoba", "too wide"),
        (workbook([["name"], ["Soba"]], far="XFD2"), "too wide"),
        (b"We went to the new place by the station and it was good.\n" * 3, "prose"),
        (b'{"places": [{"name": "Soba"}', "JSON"),
        (b'{"a": 1, "b": {"c": 2}}', "no list of names"),
        (b"[" * 10 + b'{"a":' * 100_000, "JSON|place"),
        (b'<?xml version="1.0"?><!DOCTYPE k [<!ENTITY a "aaaa">]><kml>&a;</kml>', "DOCTYPE"),
        (b"%PDF-1.4 Soba", "kind of file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "kind of file"),
        (b"PK\x03\x04 cut short", "damaged"),
        (zipped({"doc.kml": " " * 50_000_000}), "too big unpacked"),
        (zipped({"Takeout/Saved/Lunch.csv": "Title\nSoba"}), "Unpack it"),
        (workbook([["name"], ["Soba"]], far="XFD1048576"), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_import_names_the_cause_and_adds_nothing(team, data, cause):
    assert re.search(cause, team.upload(data).text)
    team.restart()
    assert team.places() == []


KML = f"""<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Our map</name><Folder><name>Near</name>
<Placemark><name>Soba</name><description><![CDATA[<a href="{LINK}">map</a>]]></description>
<Point><coordinates>1,2</coordinates></Point></Placemark>
<Placemark><name>The walk</name><LineString/></Placemark>
<Placemark><name><![CDATA[Café & Co]]></name></Placemark></Folder></Document></kml>"""
TAKEOUT = [
    {"date": "2026-01-01T00:00:00Z", "google_maps_url": LINK, "location": {"name": "Soba"}},
    {"google_maps_url": "https://maps.example/?q=1", "Comment": "No location information"},
    {"location": {"address": "1 Main St", "name": "Café & Co"}},
]
FEATURES = [{"geometry": {}, "properties": found, "type": "Feature"} for found in TAKEOUT]
TEXTS = {
    "geojson": json.dumps({"type": "FeatureCollection", "features": FEATURES}, indent=2),
    "objects": json.dumps([{"name": "Soba", "url": LINK, "id": 1}, {"Name": "Café & Co"}]),
    "names": json.dumps({"places": [f"Soba {LINK}", "Café & Co"]}),
    "commented": "// exported\n" + json.dumps([{"name": "Soba", "url": LINK}, "Café & Co"]),
    "kml": KML,
    "bullets": f"# Lunch\n\nOur usual places\n\n- [Soba]({LINK})\n- **Café & Co** - nice\n",
    "sections": f"## Near\n- [Soba]({LINK})\n\n## Far\n1. [Café & Co](#) - nice\n",
    "headings": f"# Lunch\n## Soba\n- Address: 1 Main St\n- {LINK}\n## Café & Co\n- Price: $$\n",
    "nested": f"- Soba\n  - [map]({LINK})\n  - Phone: 555 0100\n- Café & Co\n  - hours: 11-2\n",
    "table": f"| Place | Map |\n|:--|---|\n| Soba | [map]({LINK}) |\n| **Café & Co** | |\n",
    "shared": f"Soba\n03-1234-5678\n東京都渋谷区神南1-2-3\n{LINK}\n\n"
    "Café & Co\n4.3 ★ (120)\n12 Main St, Leeds",
    "checked out": f"Check out Soba on Yelp\n{LINK}\nCafé & Co · 5 Rue Cler, 75007 Paris",
    "numbers": f"Soba, 2, {LINK}\nCafé & Co, 1,\n",
    "header": f"restaurants,option,see\nSoba,2,{LINK}\nCafé & Co,1,\n",
    "shop": f"shop\nSoba {LINK}\nCafé & Co\n",
}
FILES = {
    "kmz": zipped({"doc.kml": KML, "images/icon.png": "x"}),
    "xlsx": workbook([["Lunch"], [], ["Name", "Link"], ["Soba", LINK], ["Café & Co", None]]),
    "linked xlsx": workbook([["Soba"], ["Café & Co"]], links=["A1"]),
}


@pytest.mark.parametrize("form", [*TEXTS, *FILES])
def test_each_format_gives_the_same_places_as_a_file_or_pasted(tmp_path, form):
    with Team(tmp_path / "file") as sent, Team(tmp_path / "paste") as pasted:
        answer = sent.bring(FILES.get(form) or TEXTS[form].encode())
        assert [(p.name, p.link) for p in sent.chat.listed] == [("Soba", LINK), ("Café & Co", "")]
        assert "Undo" in answer.buttons
        if form in TEXTS:
            shown = pasted.say(f"/lunch add {TEXTS[form]}")
            done = pasted.press(shown, "Import") if "Import" in shown.buttons else shown
            assert done.text == answer.text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ["そば", "髙島屋①"]),
        ("cp1252", ["Café Olé", "Joe’s Crêperie"]),
        ("cp1252", ["Café Olé", "Soba"]),
        ("euc-kr", ["김밥천국", "한식당"]),
        ("utf-16", ["そば", "Café"]),
        ("utf-16-le", ["Soba", "Curry"]),
    ],
)
def test_the_encodings_that_excel_writes(team, encoding, names):
    team.bring("".join(f"{name},\r\n" for name in ["name", *names]).encode(encoding))
    assert team.places() == names


def test_the_answer_says_what_was_left_out(team):
    rows = ["Soba,日曜・祝日,1", "Curry,第2火曜、水曜,", "Pho,不定休,", f"{'x' * 101},,"]
    answer = team.bring("\n".join(["name,closed,seats", *rows]).encode()).text
    assert [(p.name, p.closed, p.shut) for p in team.chat.listed] == [
        ("Soba", (6,), (When(holidays=True),)),
        ("Curry", (2,), (When(monthly=(Monthly(1, 2),)),)),
        ("Pho", (), ()),
    ]
    for part in ("Pho (closed “不定休”)", "Left out (1): xxx", "not used (1): seats"):
        assert part in answer


def test_a_link_alone_is_asked_its_name(team):
    team.say("Soba Aoba", to=team.say(f"/lunch add {LINK}"))
    assert [(p.name, p.link) for p in team.chat.listed] == [("Soba Aoba", LINK)]


@pytest.mark.parametrize(
    "data",
    [
        b"date,place,person,score\n2026-12-01,Soba,A,80\n2026-12-01,soba,B,60\n2026-12-14,Pho,A,\n",
        "日付;店名;A;B;人数\n2026年12月1日;Soba;4/5;60点;3\n2026/12/14(月);Pho;;-;2\n".encode(),
        b"Date,Restaurant,Rating (1-5)\n1/12/2026,Soba,4\n46357,Soba,3\n14/12/2026,Pho,\n",
        b"Date,Name,Place,Score\n12/1/26,A,Soba,80\n12/1/26,B,Soba,60\n12/14/26,A,Pho,\n",
        workbook(
            [
                ["date", "place", "A", "B"],
                [datetime.fromisoformat("2026-12-01"), "Soba", 80, 60.0],
                [datetime.fromisoformat("2026-12-14"), "Pho"],
            ]
        ),
    ],
    ids=range(5),
)
def test_a_past_becomes_visits_and_ratings_once_and_can_be_undone(team, data):
    answer = team.bring(data)
    assert "2 visits, 2 ratings" in answer.text
    assert [str(card.day) for card in team.chat.visits()] == ["2026-12-01", "2026-12-14"]
    assert [(item, value) for item, _, value in team.ratings()] == [("Soba", "80"), ("Soba", "60")]
    assert not any(b'"A"' in stored for stored in disk(team.folder).values())
    team.restart()
    assert "Nothing new" in team.bring(data).text
    team.press(answer, "Undo", "u2")
    assert team.ratings() == team.chat.visits() == team.places() == []
    assert "2 visits, 2 ratings" in team.bring(data).text


def test_a_past_that_could_be_read_two_ways_is_asked_about(team):
    question = team.upload(b"date,place,score\n01/02/2026,Soba,7\n03/04/2026,Pho,8\nsoon,Pho,8")
    assert "Date: Sun 1 Feb 2026" in question.text
    assert "Fri 2 Jan 2026" in question.buttons
    assert "Left out (1): soon Pho 8" in team.press(question, "Import").text
    assert [(card.day.month, card.ratings[0].score) for card in team.chat.visits()] == [
        (2, 70),
        (4, 80),
    ]


def test_an_export_imports_again_here_and_elsewhere(team, tmp_path):
    team.say(f"/lunch add x;=1+1; y {LINK}\n-Pho\n'@Curry")
    for command in (
        "tag Pho no pork, cheap",
        "closed Pho sun, holidays",
        "closed Pho 2 weeks",
        "note Pho =cash",
    ):
        team.say(f"/lunch {command}")
    for card in (team.say("/lunch"), team.say("/highball"), team.lunch_tomorrow()):
        for who, rating in enumerate(["85", "85", "0", "👎"]):
            team.say(rating, f"u{who}", to=card)
    team.say("/lunch export")
    files, before = [sent.message.file.data for sent in team.new], team.ratings()
    assert not re.search(r"(^|[,;])\"?[-=+@]", b"".join(files).decode(), re.MULTILINE)
    with Team(tmp_path / "other") as other:
        other.now = team.now
        for data in reversed(files):
            other.upload(data)
            assert re.match("Nothing new|Already listed", team.upload(data).text)
        assert [r[::2] for r in other.ratings()] == [r[::2] for r in before]
        assert other.chat.places == team.chat.places
    assert team.ratings() == before
