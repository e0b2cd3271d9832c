import pytest

from bot.core import limits
from bot.core.parsing.lists import Entry, read_file, read_list
from tests.team import disk

LINK = "https://maps.example/place/@35.6,139.7,17z"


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
        ("Name, Place", ["Name", "Place"]),
    ],
)
def test_a_typed_list(text, names):
    assert [entry.name for entry in read_list(text)] == names


@pytest.mark.parametrize(
    "text", [f"Soba {LINK}, Curry", f"Soba - {LINK}\nCurry", f"Soba\n{LINK}\nCurry"]
)
def test_a_link_follows_its_name(text):
    assert read_list(text) == [Entry("Soba", LINK), Entry("Curry")]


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
    assert "Added (2): Soba, Curry" in team.upload(data).text
    team.restart()
    assert team.upload(data).text == "Already listed (2): Soba, Curry"
    assert team.chat.listed[0].link == LINK


def test_a_link_needs_no_scheme(team):
    team.say("/lunch add Soba www.example.com/soba")
    (place,) = team.chat.listed
    assert (place.name, place.link) == ("Soba", "https://www.example.com/soba")


def test_one_column_keeps_its_commas_and_quotes():
    entries = read_file(b'Name\r\n"Eat, Drink"\r\n"The ""Best"" Bar"\r\n')
    assert [entry.name for entry in entries] == ["Eat, Drink", 'The "Best" Bar']


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("そば\nカレー".encode("shift_jis"), "UTF-8"),
        ("そば\nカレー".encode("utf-16"), "UTF-8"),
        ("Soba\nCurry".encode("utf-16-le"), "UTF-8"),
        (b"Lokal;Strasse\nSoba;Hauptstr. 1\n", "which column"),
        (b'name,tags\n"Soba,cheap\nCurry,hot\nPho,hot\n', "quote"),
        (b"x" * 20_000_000, "limit is 1 MB"),
        ("\n".join(map(str, range(limits.PLACES + 1))).encode(), "limit is 1,000"),
        (b"a\n" * 400_000, "too long"),
        (b"link,tags,closed\n,cheap,\n,,mon\n", "which column"),
        (b"", "no place"),
    ],
    ids=range(10),
)
def test_a_failed_import_names_the_cause_and_adds_nothing(team, data, cause):
    assert cause in team.upload(data).text
    team.restart()
    assert team.places() == []


def test_the_answer_says_what_was_skipped(team):
    answer = team.upload(f"name,closed\nSoba,\nCurry,2nd Monday\n{'x' * 101},\n".encode()).text
    assert team.places() == ["Soba"]
    assert "Skipped (2): Curry (“2nd Monday” is not days" in answer


def test_spellings_of_one_name_are_one_place(team):
    team.say(
        '/lunch add Soba Aoba, SOBA  AOBA, Ｓｏｂａ　Ａｏｂａ, "Soba Aoba", SobaAoba, ｿﾊﾞ, ソバ'
    )
    assert team.places() == ["Soba Aoba", "ｿﾊﾞ"]


def test_a_place_is_named_by_any_unambiguous_part(team):
    team.say("/lunch add Soba, Soba Aoba, Curry House, Noodle House")
    assert "could be Curry House, Noodle House" in team.say("/lunch remove house").text
    assert "Did you mean Curry House?" in team.say("/lunch remove cury").text
    team.say("/lunch remove soba")
    team.say("/lunch remove CURR")
    assert team.places() == ["Soba Aoba", "Noodle House"]


def test_a_removed_place_is_not_picked_and_its_ratings_return(team):
    team.say("/lunch add A, B")
    card = team.say("/lunch ate A")
    for n in range(20):
        team.say("90", f"u{n}", to=card)
    team.say("/lunch remove A")
    assert {team.lunch_tomorrow().place for _ in range(5)} == {"B"}
    team.say("/lunch add a")
    assert "scores 90 (20)" in team.say("/stats A").text


def test_renaming_keeps_history_and_frees_the_old_name(team):
    team.say("80", to=team.say("/lunch ate Soba"))
    team.say("/lunch rename soba -> Aoba")
    team.say("/lunch add Soba")
    assert team.ratings() == [("Aoba", "u1", "80")]
    assert team.places() == ["Aoba", "Soba"]


def test_renaming_onto_a_place_merges_them(team):
    old = team.say("/lunch ate Aoba")
    team.say("80", to=old)
    team.say("/lunch closed Aoba mon")
    team.now = team.now.replace(day=5)
    team.say("60", to=team.say("/lunch ate Soba House"))
    team.say("/lunch rename Aoba → soba house")
    team.press(old, "👍", "u2")
    assert [rating[0] for rating in team.ratings()] == ["Soba House"] * 3
    assert "Soba House · closed Mon" in team.say("/lunch places").text


def test_names_that_end_like_days_or_tags(team):
    team.say("/lunch add Rising Sun, Rising Moon, Green Vegan")
    team.say("/lunch closed Rising Sun mon tue")
    team.say("/lunch tag green vegan cheap quick")
    team.say("/lunch untag green quick")
    assert "its days" in team.say("/lunch closed Rising Sun").text
    listing = team.say("/lunch places").text
    assert "Rising Sun · closed Mon, Tue" in listing
    assert listing.count("Green Vegan · cheap\n") == 1


def test_need_takes_every_tag_and_can_be_undone(team):
    team.say("/lunch add A, B, C")
    team.say("/lunch tag A vegan cheap")
    team.say("/lunch tag B vegan")
    assert "Did you mean vegan?" in team.say("/lunch need vegn").text
    assert "1 of 3" in team.say("/lunch need Vegan, cheap").text
    assert {team.lunch_tomorrow().place for _ in range(4)} == {"A"}
    team.say("/lunch need none")
    assert team.lunch_tomorrow().place != "A"


def test_three_hundred_places_are_paged_and_none_is_left_out(team):
    names = [f"{n:03} {'🍜' * 90}" for n in range(300)]
    team.say("/lunch add " + "\n".join(names))
    seen, command = [], "/lunch places"
    while command:
        text = team.say(command).text
        assert len(text.encode("utf-16-le")) // 2 < 3_500
        assert "of 300" in text
        seen += [line[2:] for line in text.splitlines() if line.startswith("• ")]
        command = text.partition("More: ")[2]
    assert seen == names


def test_the_log_grows_with_what_changed_up_to_a_limit(team, monkeypatch):
    def size():
        return sum(map(len, disk(team.folder).values()))

    def sheet(day):
        rows = (f"P{n},https://example.com/{'x' * 900},{day}" for n in range(100))
        return "\n".join(["name,link,closed", *rows]).encode()

    monkeypatch.setattr(limits, "PLACE_CHANGES_A_DAY", 250)
    team.upload(sheet("mon"))
    before = size()
    assert "Updated (100)" in team.upload(sheet("tue")).text
    assert size() - before < before / 10
    assert "250 places a day" in team.upload(sheet("wed")).text
