"""Input that is short to send and could be long to read. `benchmarks.hostile` has the timings."""

import difflib
import json
import sys
from datetime import datetime, time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core import limits
from bot.core.asking.tags import take_wishes
from bot.core.lists import workbooks
from bot.core.lists.entries import LONGEST_CELL, Entry
from bot.core.lists.files import read_file
from bot.core.lists.text import read_list
from bot.core.reading import names, patterns, replies
from bot.core.reading.similarity import MOST_COMPARED, Spellings
from bot.core.reading.when import read_when
from bot.core.saying.messages import Refusal
from tests.hostile import hyperlinks, number_format, row, xlsx, zipped
from tests.parsers import TODAY

HALF = "\ud83c"


def calls(act):
    """How many functions it calls in this thread, those written in C included."""
    count = 0

    def note(_frame, event, _argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        act()
    finally:
        sys.setprofile(None)
    return count


def spy(monkeypatch, owner, name):
    """The arguments of each call from now on."""
    seen, real = [], getattr(owner, name)

    def recorded(*arguments):
        seen.append(arguments)
        return real(*arguments)

    monkeypatch.setattr(owner, name, recorded)
    return seen


def refusal(data):
    with pytest.raises(Refusal) as raised:
        read_file(data, TODAY)
    return str(raised.value)


def test_no_character_grows_more_than_sixfold_when_made_plain():
    assert max(len(names.plain(chr(code))) for code in range(0x20000)) == 6
    assert names.plain("Ａ ﷺ ㌔、") == "a ﷺ キロ,"


@pytest.mark.parametrize("part", ["A,", "A and ", "Sob, ", "㌖、", "Eat, Drink, "])
def test_each_place_in_a_command_costs_a_few_searches(team, monkeypatch, part):
    team.say('/lunch add A, Soba, ㌖, "Eat, Drink"')
    repeats, folded = 980 // len(part), spy(monkeypatch, names, "key")
    answer = team.say(f"/lunch closed {part * (repeats - 1)}Soba mon")
    assert "Soba is closed Mon" in answer.text
    assert len(folded) < 10 * repeats


@pytest.mark.parametrize("part", ["ﷺ ", "mon ", "1-", "mon for "])
def test_a_long_text_is_no_when_and_is_not_searched_for_one(part):
    text = part * (990 // len(part))
    assert read_when(text, TODAY) is None
    assert calls(lambda: read_when(text, TODAY)) < calls(lambda: names.plain(text)) + 5


def test_the_longest_when_is_still_read():
    days = "monday, tuesday, wednesday, thursday, friday, saturday and public holidays"
    when = read_when(f"{days} from monday, the 20th of september 2027 until 2027-10-01", TODAY)
    assert (len(when.days), str(when.first), str(when.last)) == (6, "2027-09-20", "2027-09-30")


@pytest.mark.parametrize("phrase", ["7 xyz ", "very ", "もっと甘く", "more cola and ", "★"])
def test_the_work_of_reading_a_reply_grows_linearly(monkeypatch, phrase):
    def steps(length):
        taken = spy(monkeypatch, patterns, "_advance")
        replies.read_drink_reply((phrase * length)[:length], {"cola": "cola"})
        return len(taken)

    assert steps(480) <= 2.5 * steps(240)


WORDS = st.text("abc", min_size=1, max_size=6)


@given(WORDS, st.sets(WORDS, max_size=MOST_COMPARED), st.sampled_from([0.5, 0.7, 0.8]))
def test_the_closest_spelling_is_the_one_that_difflib_finds(typed, spellings, cutoff):
    expected = difflib.get_close_matches(typed, spellings, n=1, cutoff=cutoff)
    assert Spellings(spellings).closest(typed, cutoff) == next(iter(expected), None)


def test_a_near_miss_among_a_thousand_names_takes_few_comparisons(monkeypatch):
    compared = spy(monkeypatch, difflib.SequenceMatcher, "ratio")
    assert names.nearest("Plase 617", [f"Place {n}" for n in range(1_000)]) == "Place 617"
    assert 0 < len(compared) <= MOST_COMPARED


def test_a_rule_of_too_many_tags_is_refused_before_any_is_looked_up(monkeypatch):
    looked_up = spy(monkeypatch, names.Index, "nearest")
    with pytest.raises(Refusal, match="20 tags"):
        take_wishes(",".join(f"x{n}" for n in range(200)), ["cheap"])
    assert looked_up == []
    assert take_wishes("x," * 400, ["cheap"]).need == ("x",)
    assert len(looked_up) == 1


def test_each_part_of_a_workbook_is_parsed_once_however_many_sheets_it_lists(monkeypatch):
    parsed = spy(monkeypatch, workbooks, "parse_xml")
    assert read_file(xlsx(sheets=5_000), TODAY).entries == [Entry("Soba")]
    assert len(parsed) == len(set(parsed)) == 6


def test_sheets_that_are_not_read_are_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Soba"])
    for n in range(2, limits.SHEETS + 2):
        book.create_sheet(f"S{n}")
    book["S3"].append(["Pho"])
    book.save(tmp_path / "book.xlsx")
    listing = read_file((tmp_path / "book.xlsx").read_bytes(), TODAY)
    assert listing.left_out == ["the sheet “S3”", f"the sheet “S{limits.SHEETS + 1}”"]


def test_cells_of_every_type_are_read_as_they_are_shown(tmp_path):
    book = openpyxl.Workbook()
    book.epoch = openpyxl.utils.datetime.MAC_EPOCH
    noon = datetime.fromisoformat("2026-12-01 12:00")
    for value in ("name", 7, 0.1 + 0.2, True, noon, time(11, 30), "#N/A"):
        book.active.append([value])
    book.save(tmp_path / "book.xlsx")
    entries = read_file((tmp_path / "book.xlsx").read_bytes(), TODAY).entries
    assert [e.name for e in entries] == ["7", "0.3", "True", "2026-12-01", "11:30:00", "#N/A"]


def test_styled_and_inline_text_is_read_without_its_phonetic_guide():
    runs = "<r><t>蕎</t></r><r><rPr><b/></rPr><t>麦</t></r><rPh><t>ソバ</t></rPh>"
    data = xlsx(f'{row(0)}<row><c t="inlineStr"><is>{runs}</is></c></row>')
    assert read_file(data, TODAY).entries == [Entry("蕎麦")]


@pytest.mark.parametrize(
    "reuse",
    [
        {"rows": row(0) + row(2) * 100, "strings": ["x" * 40_000]},
        {"rows": row(0) + row(1) * 100, "after": hyperlinks(range(100)), "link": "x" * 40_000},
    ],
    ids=["string", "link"],
)
def test_shared_text_counts_each_time_that_it_is_used(reuse):
    assert "too big unpacked" in refusal(xlsx(**reuse))


def test_a_number_format_is_read_once_and_only_as_far_as_excel_allows(monkeypatch):
    read = spy(monkeypatch, workbooks, "is_date_format")
    assert read_file(xlsx(styles=number_format("[" * 9_000, 500)), TODAY).entries == [Entry("Soba")]
    assert read == [("[" * 255,)]


def test_a_workbook_may_not_declare_entities():
    data = xlsx(row(0) + row(2), ["&a;"], prolog='<!DOCTYPE sst [<!ENTITY a "Pho">]>')
    assert "damaged" in refusal(data)


def test_kml_is_read_whatever_its_prefixes():
    kml = '<k:kml xmlns:k="urn:k"><k:Placemark><k:name>Soba</k:name></k:Placemark></k:kml>'
    assert read_file(zipped({"doc.kml": kml}), TODAY).entries == [Entry("Soba")]


@pytest.mark.parametrize("field", [field for field in Entry._fields if field != "details"])
def test_a_json_field_is_cut_like_a_cell(field):
    (entry,) = read_list(json.dumps([{"name": "a", field: "x" * limits.LINK * 9}]), TODAY).entries
    assert getattr(entry, field) == "x" * (LONGEST_CELL - 1) + "…"


def test_a_past_with_a_comment_in_every_rating_is_refused():
    rows = (f"2026-01-01,Soba,{n} {'good ' * 30}" for n in range(400))
    assert "too many words" in refusal("\n".join(["date,place,score", *rows]).encode())


@pytest.mark.parametrize(
    "place",
    [
        *({"name": "Pho", field: f"https://a.example/{HALF}"} for field in Entry._fields),
        {"name": "Pho", f"x{HALF}": 1},
        {"name": "Pho", "tags": ["hot", HALF]},
        {"properties": {"location": {"name": f"Pho{HALF}"}}},
        {"name": "Pho", "date": "2026-01-01", "score": 80, "person": HALF},
        f"Pho {HALF}",
    ],
    ids=ascii,
)
def test_half_an_emoji_in_json_is_refused_by_its_row(team, place):
    answer = team.upload(json.dumps([{"name": "Soba 🍜"}, place]).encode())
    assert answer.text.encode().startswith(b"Row 2 has a broken character")
    assert team.places() == []


@pytest.mark.parametrize(
    "text",
    [
        f"Soba\nPho https://a.example/{HALF}",
        f"name,link\nPho,https://a.example/{HALF}",
        f"- Soba\n- [Pho](https://a.example/{HALF})",
        f"<kml>\n<Placemark><name>{HALF}</name></Placemark></kml>",
    ],
    ids=["lines", "CSV", "Markdown", "KML"],
)
def test_half_an_emoji_in_any_text_is_refused_by_its_row(text):
    with pytest.raises(Refusal, match=r"^Row 2 has a broken character") as raised:
        read_list(text, TODAY)
    assert "\ufffd".encode() in str(raised.value).encode()
    as_utf_16 = refusal(text.encode("utf-16", "surrogatepass"))  # chardet may call it no text
    assert as_utf_16 == str(raised.value) or "kind of file" in as_utf_16


def test_half_an_emoji_in_xml_is_refused_by_its_row():
    assert "Row 3 has a broken" in refusal(xlsx(row(0) + row(1) + row(2), ["Pho_xD83C_"]))
    assert "Line 2 of" in refusal(b"<kml>\n<Placemark><name>&#xD83C;</name></Placemark></kml>")
