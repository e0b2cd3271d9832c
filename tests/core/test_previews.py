"""What a list leaves open is shown before anything is stored, and corrected by tap."""

import io
import json
import random
from datetime import timedelta

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.lists import text as list_text
from bot.core.lists.guesses import guessing
from bot.core.lists.text import read_list
from bot.core.saying.messages import Refusal
from tests.parsers import TODAY
from tests.team import Team


def book(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def send(team, data):
    return team.upload(data) if isinstance(data, bytes) else team.say(f"/lunch add {data}")


def tap(team, shown, *labels):
    for label in labels:
        assert team.places() == []
        shown = team.press(shown, label)
    return shown


def scores(team):
    return [(item, value) for item, _rater, value in team.ratings()]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Soba (15 min walk, $$, noodles)", ["Soba"]),
        ("Soba [cheap], Pho (hot, loud), Pret (Soho)", ["Soba", "Pho", "Pret (Soho)"]),
        ("Soba (15 min, $$)\nPho (far, hot)", ["Soba", "Pho"]),
        ("一蘭（予算1,000円）", ["一蘭"]),
        ("一蘭（国分寺店）、松屋【徒歩5分】", ["一蘭（国分寺店）", "松屋"]),
        ("Soba (a), Pho (b (c) d (", ["Soba (a)", "Pho (b (c) d ("]),
        ("A, B, and C", ["A", "B", "C"]),
        ("Fish and Chips", ["Fish and Chips"]),
        ("Soba - far, has shellfish", ["Soba"]),
        ("Soba - far, has shellfish, Pho, Pret - Soho", ["Soba", "Pho", "Pret - Soho"]),
        ('"Soba (cheap, quick)", Pho', ["Soba (cheap, quick)", "Pho"]),
        ("スターバックス 渋谷店", ["スターバックス 渋谷店"]),
        ("<b>Soba</b>", ["Soba"]),
        (json.dumps(["\x1b[32mSoba\x1b[0m"]), ["Soba"]),
        ("**Soba**, *Pho*, `Deli`", ["Soba", "Pho", "Deli"]),
        ("Caf&eacute;\nBen &amp; Jerry", ["Café", "Ben & Jerry"]),
        ("name,tags\n<i><b>Soba</b></i>,\nM*A*S*H,", ["Soba", "M*A*S*H"]),
        ("## 01. Soba\n- **Kind:** noodles\n- **Map:** [link](https://a.example)", ["Soba"]),
        ("店名：そば\n定休日：水曜\n店名：カレー", ["そば", "カレー"]),
        ("date,place,score\n2026-12-01,Soba,80", ["Soba"]),
        ("date,place,Score (out of 10)\n2026-12-01,Soba,4", ["Soba"]),
    ],
)
def test_a_clean_list_goes_straight_in(team, typed, names):
    assert "Undo" in send(team, typed).buttons
    assert team.places() == names


@pytest.mark.parametrize(
    ("typed", "tags", "closed", "note"),
    [
        ("かつや（水曜定休）", (), (2,), ""),
        ("店名\nかつや（水曜定休）", (), (2,), ""),
        ("Soba (closed mon, tue, cash only)", (), (0, 1), "cash only"),
        ("Soba - far, has shellfish", (), (), "far, has shellfish"),
        ("Soba\nCuisine: thai\nClosed: Sunday", ("thai",), (6,), ""),
        ("name,cuisine,tags\nSoba,Japanese / Sushi,n/a", ("japanese", "sushi"), (), ""),
        ("name,vegan,Has shellfish?,halal\nSoba,yes,TRUE,no", ("vegan", "shellfish"), (), ""),
        ("店名,ジャンル,ハラール対応\nそば,和食・麺,あり", ("和食", "麺", "ハラール"), (), ""),
        (json.dumps([{"name": "Soba", "gluten_free": True}]), ("gluten-free",), (), ""),
    ],
)
def test_what_is_said_of_a_place_is_kept(team, typed, tags, closed, note):
    send(team, typed)
    assert [(p.tags, p.closed, p.note) for p in team.chat.listed] == [(tags, closed, note)]


BRANCHES = "name,address,closed\nSoba,1 Main St,mon\nSoba,9 High St,tue"
LEVELS = "## Japanese\n- Soba\n- Udon\n\n## Thai\n- Som Tam\n"
MOSTLY_ASCII = "name\nSoba\nCurry House\nBurger King\nPho\nDeli\n松屋".encode("cp932")


@pytest.mark.parametrize(
    ("data", "taps", "names"),
    [
        ("サイゼリヤ　吉野家　やよい軒", [], ["サイゼリヤ", "吉野家", "やよい軒"]),
        ("麺屋 武蔵", [], ["麺屋 武蔵"]),
        ("一蘭 1,000円\n松屋 1,200円", [], ["一蘭", "松屋"]),
        ("一蘭 1,000円\n松屋 1,200円", ["Kept in the name"], ["一蘭 1,000円", "松屋 1,200円"]),
        ("松屋 吉野家", ["Separate places"], ["松屋", "吉野家"]),
        ("Soba, Pho and Deli", [], ["Soba", "Pho", "Deli"]),
        ("Soba, Fish and Chips", ["One name"], ["Soba", "Fish and Chips"]),
        ("soba - far, pho", ["More places"], ["soba", "pho"]),
        ("Pret - north", ["Part of the name"], ["Pret - north"]),
        ("Soba, Open Kitchen 2", ["All are places"], ["Soba", "Open Kitchen 2"]),
        ("- Name: Soba\n- Price: fair", [], ["Soba"]),
        ("- name: Soba\n  open: yes\n- name: Pho", [], ["Soba", "Pho"]),
        ("# Lunch\n## Soba\n- **Vibe:** cosy\n## Pho\n- **Vibe:** loud", [], ["Soba", "Pho"]),
        ("## Soba\n- **Vibe:** cosy", [], ["Soba"]),
        (LEVELS, [], ["Soba", "Udon", "Som Tam"]),
        (LEVELS, ["Japanese, Thai"], ["Japanese", "Thai"]),
        (BRANCHES, [], ["Soba (1 Main St)", "Soba (9 High St)"]),
        ("Soba https://a.example\nSoba https://b.example", [], ["Soba", "Soba (2)"]),
        ("Wo;Strasse\nSoba;Hauptstr. 1", [], ["Soba"]),
        ("Πόλη,Μαγαζί\nAthens,Soba\nAthens,Pho", ["From “Μαγαζί”"], ["Soba", "Pho"]),
        ("Soba, Curry\nPho, Tacos", ["All are places"], ["Soba", "Curry", "Pho", "Tacos"]),
        ('[{"nimi": "Soba"}]', [], ["Soba"]),
        ('{"near": ["Soba"], "far": ["Pho"]}', ["Only “far”"], ["Pho"]),
        (book(Near=[["Soba"]], Far=[["Pho"]]), ["Only “Far”"], ["Pho"]),
        ("Łódź\nU Černého vola".encode("cp1250"), [], ["Łódź", "U Černého vola"]),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_the_preview_shows_the_names_that_will_be_added(team, data, taps, names):
    shown = tap(team, send(team, data), *taps)
    assert all(f"• {name}" in shown.text for name in names)
    tap(team, shown, "Import")
    assert team.places() == names


def test_a_name_that_the_encoding_decides_is_shown_and_can_be_corrected(team):
    shown = team.upload(MOSTLY_ASCII)
    if "松屋 (CP932)" in shown.buttons:  # which of them chardet prefers is its own affair
        shown = tap(team, shown, "松屋 (CP932)")
    assert "• 松屋" in shown.text
    tap(team, shown, "Import")
    assert team.places()[-1] == "松屋"


@pytest.mark.parametrize(("taps", "closed"), [([], [(0,), (1,)]), (["One place"], [(0, 1)])])
def test_no_closed_day_of_a_branch_is_lost(team, taps, closed):
    tap(team, send(team, BRANCHES), *taps, "Import")
    assert [place.closed for place in team.chat.listed] == closed


@pytest.mark.parametrize("stray", ["wait", "queue"])
def test_the_preview_shows_the_raters_and_the_scale(team, stray):
    shown = send(team, f"date,place,a,b,{stray}\n2026-12-01,Soba,9,8,15")
    for part in ("a 90/100, b 80/100", "Raters (2): a, b", "Out of 10", f"not used (1): {stray}"):
        assert part in shown.text
    shown = tap(team, shown, "Out of 100", f"{stray} is a rater", "Skip a")
    assert f"b 8/100, {stray} 15/100" in shown.text
    team.say("yes", to=shown)
    assert scores(team) == [("Soba", "8"), ("Soba", "15")]


@pytest.mark.parametrize(
    ("data", "stored", "shown"),
    [
        (
            "date,place,a,b,c\n2026-12-01,Soba,4,5,4\n2026-12-02,Soba,45,,",
            ["80", "100", "80"],
            "45",
        ),
        ("Timestamp,Restaurant,Your name,Rating\n12/14/2026 9:30:45,Soba,A,4", ["80"], "(1): A"),
        ("タイムスタンプ,お店,お名前,評価\n2026/12/01 午後0:30:45,Soba,A,4", ["80"], "(1): A"),
        ("place,reviewer,score\nSoba,A,8\nSoba,B,7", ["80", "70"], "Raters (2): A, B"),
        ("place,a,b\nSoba,90,80", ["90", "80"], "Raters (2): a, b"),
        ("date,place,a,b\n2026-12-01,Soba,absent,80", ["80"], "Raters (1): b"),
        ("place,a,b\nSoba,90,80\nSoba,late,80", ["90", "80"], "Left out (1): Soba a late"),
        ("fecha,lugar,a\n14/12/2026,Soba,80", ["80"], "1 visit"),
        (
            book(A=[["place", "score"], ["Soba", 8]], B=[["Place", "Score"], ["Soba", 6]], C=[[1]]),
            ["80", "60"],
            "Left out (1): the sheet “C”",
        ),
    ],
    ids=range(9),
)
def test_ratings_are_taken_once_whatever_the_day_and_undone_at_once(team, data, stored, shown):
    preview = send(team, data)
    assert shown in preview.text
    tap(team, preview, "Import")
    assert scores(team) == [("Soba", score) for score in stored]
    team.now += timedelta(2)
    assert "Nothing new" in team.press(send(team, data), "Import").text
    team.say("/lunch undo")
    team.press(team.new[0], next(iter(team.new[0].buttons)))  # it is over a day old
    assert team.places() == team.ratings() == []


def test_an_undated_sheet_gives_opinions_and_keeps_its_tags(team):
    team.bring(b"name,tags,rating\nSoba,cheap,80")
    team.now += timedelta(1)
    assert "Nothing new" in team.bring(b"name,tags,rating\nSoba,cheap,80", "u2").text
    assert (team.chat.visits(), team.chat.listed[0].tags) == ([], ("cheap",))
    assert scores(team) == [("Soba", "80")]


def test_a_sheet_of_lunches_can_give_only_its_places(team):
    tap(team, send(team, "date,place,score\n2026-12-01,Soba,4"), "Only places", "Import")
    assert (team.places(), team.ratings(), team.chat.visits()) == (["Soba"], [], [])


def test_a_row_of_units_is_named_and_an_exponent_is_a_number(team):
    shown = send(team, "date,place,who,score\n,,(name),\n2026-12-01,Soba,A,8.0E+01")
    assert ("A 80/100" in shown.text, "Left out (1): (name)" in shown.text) == (True, True)


def test_people_are_not_taken_for_places(team):
    assert "which column" in send(team, "date,place,person,score\n2026-12-01,,A,80").text


def test_cancelling_stores_nothing(team):
    tap(team, send(team, BRANCHES), "One place", "Cancel")
    assert team.chat.size == 0


def test_a_wide_workbook_is_read_and_its_preview_fits_a_phone(team):
    people = [f"Person {n}" for n in range(64)]
    rows = [[f"2026-{1 + n // 28}-{1 + n % 28}", "Soba", *[80] * 64] for n in range(30)]
    shown = team.upload(book(Lunch=[["date", "place", *people], *rows]))
    assert (len(shown.text) < 700, len(shown.buttons) <= 8) == (True, True)
    shown = tap(
        team, shown, "Columns…", "More…", "Back to the list", "Columns…", "More…", "Skip Person 20"
    )
    assert "30 visits, 1,890 ratings" in tap(team, shown, "Import").text


def test_a_small_workbook_may_unpack_to_megabytes(team):
    rows = [[f"Place {n}", *["no"] * 65] for n in range(700)]
    team.upload(book(Places=[["name", *(f"t{n}" for n in range(65))], *rows]))
    assert len(team.places()) == 700


def test_a_list_is_read_once_a_turn_however_many_corrections_came_before(team, monkeypatch):
    shown = tap(team, send(team, "place,a\nSoba,4"), "Out of 10", "Out of 100", "Out of 5")
    read, real = [], list_text.read_rows
    monkeypatch.setattr(list_text, "read_rows", lambda text: read.append(text) or real(text))
    tap(team, shown, "Import")
    assert (len(read), scores(team)) == (1, [("Soba", "80")])


def test_a_reading_that_fails_can_be_corrected(team):
    shown = team.upload(book(Costs=[["price", "total"], [1, 2]], Places=[["Soba"]]))
    assert "Import" not in shown.buttons
    tap(team, shown, "Only “Places”", "Import")
    assert team.places() == ["Soba"]


def test_the_preview_speaks_japanese(tmp_path):
    with Team(tmp_path, locale="ja") as team:
        shown = team.say("/lunch 追加 日付,店名,A\n2026-12-01,そば,4")
        tap(team, shown, "10点満点", "取り込む")
        assert scores(team) == [("そば", "40")]


CELLS = ["name", "date", "score", "who", "a", "Soba", "そば 店", "4", "85", "yes", "x", ""]
CELLS += ["1/2/2026", "https://a.example", "(far", "mon)", "- b", "Name: c", "**d**", "👍"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=5), st.integers(0, 99))
def test_any_correction_that_is_offered_is_taken(rows, seed):
    text, corrections, rng = "\n".join(map(",".join, rows)), [], random.Random(seed)
    for _tap in range(4):
        with guessing(corrections) as guesses:
            try:
                listing = read_list(text, TODAY)
                assert all(0 <= (meal.value or 0) <= 100 for meal in listing.meals)
            except Refusal:
                pass
        assert not corrections or corrections[-1] in [guess.taken for guess in guesses]
        if not (offered := [label for guess in guesses for label in guess.others]):
            break
        corrections.append(rng.choice(offered))
