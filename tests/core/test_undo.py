import random
from datetime import timedelta

import pytest

from bot.core.conversation.events import Reread
from tests.team import Team, stored


def state(team):
    """All that people can see of a chat, as a new process would read it."""
    chat = stored(team.folder, team.id)
    return {
        "settings": chat.settings,
        "rules": {who: rules for who, rules in chat.setup.rules.items() if rules},
        "places": sorted(chat.listed, key=lambda place: place.id),
        "recipes": chat.recipes,
        "visits": [(card.id, card.place) for card in chat.visits()],
        "drinks": [card.id for card in chat.drinks if card.stands],
        "wishes": [wish for card in chat.drinks for wish in card.wishes()],
        "ratings": sorted(team.ratings()),
    }


def is_back(team, before):
    """A pick that an undo brings back is replaced if it is ruled out, and that is for good."""
    now, today = state(team), team.chat.lunches_on(team.now.date())
    if any(card.replaced and not card.replaced.change for card in today):
        ids = {card.id for card in today}
        now, before = (
            each | {"visits": [visit for visit in each["visits"] if visit[0] not in ids]}
            for each in (now, before)
        )
    return now == before


def a_change(team, rng, cards, who):
    a, b = rng.sample(team.places(), 2)
    new, lunch = f"x{rng.getrandbits(60):x}", rng.choice(cards)
    commands = [
        f"add {new}, {new}b", f"ate {new}", f"ate {a}", "another", f"rename {a} -> {new}",
        f"closed {a} {rng.choice(['mon', 'tue sat', 'today', 'never'])}",
        f"tag {a} t{rng.randrange(3)}", f"tag {a} none", f"need {rng.choice(['t0', 'none'])}",
        f"variety {rng.randrange(4)}", f"schedule 1{rng.randrange(4)}:30 Europe/Paris",
        f"holidays {rng.choice(['JP', 'off'])}", "pause", "resume",
        f"avoid {rng.choice(['t1', 't2 tue', 'none'])}", f"ate {a} yesterday 85", f"note {a} {new}",
        f"closed {a}, {b} 2 weeks", f"rate {a} 40",
        "me avoid t3", "me out fri", "me in", "skip", "model thumbs",
        f"language {rng.choice(['en', 'ja'])}",
    ]  # fmt: skip
    if len(team.places()) > 3:
        commands += [f"remove {a}", f"rename {a} -> {b}"] * 2
    drinks = [
        "another", "poured cola 40", "recipe cola 30-40", "recipe article", "model rbf",
        "weaker", "recipe remove soda", f"recipe rename article -> {new}",
        f"another {rng.randrange(99, 300)}",
        f"recipe r{rng.randrange(2)}: cola 10-{rng.randrange(30, 60)}, rum 0-30",
    ]  # fmt: skip
    sheet = f"name,tags,closed\n{a},t4,sun\n{new},t5,\n".encode()
    rng.choice(
        [lambda: team.say(f"/lunch {rng.choice(commands)}", who)] * 6
        + [
            lambda: team.say(f"/highball {rng.choice(drinks)}", who),
            lambda: team.say(str(rng.randrange(11, 100)), who, to=lunch),
            lambda: team.react(lunch, rng.choice("👍👎"), who, added=rng.random() < 0.7),
            lambda: team.do(team.pressed(f"shut|{team.chat.lunches[-1].id}", who)),
            lambda: team.upload(sheet, who),
            lambda: team.upload(
                f"date,place,score\n2027-01-0{rng.randrange(1, 9)},{a},77".encode(), who
            ),
        ]
    )()


@pytest.mark.parametrize("seed", range(30))
def test_any_changes_then_as_many_undos_restore_the_chat(tmp_path, seed):
    """Taken back in order, each step is restored; taken back person by person, the whole is."""
    rng, in_order = random.Random(seed), seed % 2
    with Team(tmp_path, seed) as team:
        team.say("/lunch add A, B, C, D, E, F", "founder")
        cards = [team.lunch_tomorrow() for _ in range(4)]
        for card in [*cards[:3], team.say("/highball", "founder")]:
            team.say("70", "founder", to=card)
        steps = []
        while len(steps) < 20:
            who, before = rng.choice(["u1", "u2", "u3"]), state(team)
            done = len(team.chat.deeds[who])
            a_change(team, rng, cards, who)
            if len(team.chat.deeds[who]) > done:
                steps.append((who, before))
            else:
                assert state(team) == before
        first = steps[0][1]
        if not in_order:
            rng.shuffle(steps)
        for who, before in reversed(steps):
            if rng.random() < 0.3:
                team.restart()
            team.say(rng.choice(["/lunch undo", "/highball undo"]), who)
            assert not in_order or is_back(team, before)
        assert is_back(team, first)
        assert "nothing here" in team.say("/lunch undo", "u1").text


def test_undo_is_your_own_and_leaves_later_changes_standing(team):
    team.say("/lunch add Soba", "u3")
    team.say("/lunch tag Soba vegan")
    team.say("/lunch variety 3")
    team.say("/lunch tag Soba cheap", "u2")
    team.say("/lunch variety 5", "u2")
    assert "Variety 5" in team.say("/lunch undo").text
    assert (
        team.say("/lunch undo").text
        == "Undone: changing the tags of Soba.\nSoba has the tags: cheap."
    )
    assert team.chat.listed[0].tags == ("cheap",)


def test_undoing_a_merge_gives_each_place_its_ratings_back(team):
    for place, score in (("Curry", "40"), ("Soba", "90")):
        team.now += timedelta(1)
        team.say(score, to=team.say(f"/lunch ate {place}"))
    team.say("/lunch remove Curry")
    merged = team.say("/lunch rename Soba -> Curry")
    assert [rating[0] for rating in team.ratings()] == ["Curry", "Curry"]
    team.restart()
    team.press(merged, "Undo", "u2")
    assert team.ratings() == [("Curry", "u1", "40"), ("Soba", "u1", "90")]
    assert team.places() == ["Soba"]
    assert team.press(merged, "Undo", "u3").text == "Already undone."


def test_a_whole_import_is_one_undo(team):
    team.say("/lunch add Soba")
    team.upload("\n".join(["name,tags", "Soba,hot", *(f"P{n}," for n in range(30))]).encode())
    assert "P9 and 21 more" in team.say("/lunch undo").text
    assert [(place.name, place.tags) for place in team.chat.listed] == [("Soba", ())]


@pytest.mark.parametrize(
    "command", ["/lunch ate Pho", "/lunch another", "/highball poured cola 40"]
)
def test_undoing_never_discards_someone_elses_rating(team, card, command):
    new = team.say(command)
    team.say("85", "u2", to=new)
    assert "are kept" in team.press(new, "Undo").text
    assert [rating[1:] for rating in team.ratings()] == [("u2", "85")]
    assert team.chat.lunch_on(team.now.date()) is team.chat.lunches[0]


def test_a_rated_recipe_outlives_its_undo(team):
    team.say("/highball recipe mule: vodka 20-50, lime 0-20")
    team.say("85", "u2", to=team.say("/highball"))
    assert "Now mixing whisky-and-cola" in team.say("/highball undo").text
    assert "1 tasting" in team.say("/highball recipe mule").text


def test_undoing_another_brings_the_first_pick_back_for_bare_ratings_too(team, card):
    first = card.place
    second = team.say("/lunch another")
    team.say("/lunch undo")
    assert (team.new[1].place, card.place) == (first, first)
    assert "Undone" in second.text
    team.say("85", private=True)
    assert team.ratings() == [(first, "u1", "85")]


def test_undoing_a_rating_brings_back_the_one_before_and_tells_no_value(team, card):
    team.press(card, "👍")
    team.say("37", to=card)
    answer = team.say("undo", private=True)
    assert answer.message.aside
    assert "37" not in answer.text
    assert team.ratings() == [(card.place, "u1", "up")]


def test_an_undone_reply_stays_undone_when_it_is_read_back(team, card):
    team.say("37", to=card)
    reply = team.said
    team.say("/lunch undo")
    team.restart()
    team.do(team.event(Reread, "", card=team.chat.lunches[0].id, known=0, found=(reply,)))
    assert team.ratings() == []


def test_an_undo_that_would_give_two_places_one_name_is_refused(team):
    team.say("/lunch add Soba")
    team.say("/lunch rename Soba -> Aoba")
    team.say("/lunch add Soba", "u2")
    assert "another place is called Soba" in team.say("/lunch undo").text
    assert team.places() == ["Aoba", "Soba"]


def test_an_undo_that_would_leave_a_recipe_too_many_mixes_is_refused(team):
    team.say("/highball recipe x: a 1-200 step 1, b 1-10 step 1")
    team.say("/highball recipe a 1-10 step 1")
    team.say("/highball recipe b 1-200 step 1", "u2")
    assert "too many mixes" in team.say("/highball undo").text
    assert len(team.chat.recipe.grid) == 2_000


def test_forgetting_is_final(team, card):
    team.press(card, "👍")
    team.say("/lunch forget me")
    assert "nothing here" in team.say("/lunch undo").text
    assert team.ratings() == []


def test_undoing_a_pause_makes_no_past_post_due(team, card):
    team.say("/lunch pause")
    team.now += timedelta(days=1, hours=3, minutes=30)
    team.say("/lunch undo")
    assert team.tick() is None


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("tag Thai peanut cheap", "tag Thai peanut spicy"),
        ("tag Thai peanut", "tag Thai none"),
        ("untag Thai hot", "tag Thai none"),
        ("avoid peanut, pork", "avoid peanut, fish"),
        ("need hot", "need hot"),
        ("need none", "need none"),
        ("closed Thai mon", "closed Thai mon"),
        ("closed Thai 2 weeks", "closed Thai 2 weeks"),
        ("closed Thai never", "closed Thai not sun"),
        ("note Thai cash only", "note Thai cash only"),
        ("add Pho, Tacos", "add Pho, Udon"),
        ("variety 3", "variety 3"),
        ("pause", "pause"),
        ("schedule 11:30", "schedule 11:30 Asia/Tokyo"),
        ("ate Pho", "ate Pho 👍"),
        ("another", "ate Soba"),
        ("/highball 300", "/highball 300"),
        ("/highball recipe cola 30-40", "/highball recipe cola 30-40"),
        ("/highball recipe cola 30-40", "/highball recipe lemon 0-6"),
    ],
)
def test_after_an_undo_it_is_as_if_only_the_later_change_had_been_made(tmp_path, first, second):
    def play(name, *steps):
        with Team(tmp_path / name) as team:
            for text in ("add Thai", "", "add Soba", "tag Thai hot", "closed Thai sun", "need hot"):
                team.say(f"/lunch {text}", "founder")
            team.say("/lunch need none" if "need" not in first else "/lunch help", "founder")
            for who, text in steps:
                team.say(text if text.startswith("/") else f"/lunch {text}", who)
            seen = state(team)
            return seen | {"visits": [place for _, place in seen["visits"]], "drinks": None}

    assert play("both", ("a", first), ("b", second), ("a", "undo")) == play("one", ("b", second))


def months(last, people):
    rows = (f"2026-0{m}-10,P{m % 4},7{m}" + f",6{m}" * (people - 1) for m in range(1, last + 1))
    return "\n".join(["date,place,score" if people == 1 else "date,place,a,b", *rows]).encode()


@pytest.mark.parametrize("people", [1, 2])
def test_an_import_stands_whole_when_an_overlapping_one_is_undone(team, people):
    team.bring(months(3, people), "a")
    assert f"3 visits, {3 * people} ratings" in team.bring(months(6, people), "b").text
    both = state(team)
    assert len(both["ratings"]) == 6 * people
    assert "3 visits stay" in team.say("/lunch undo", "a").text
    assert state(team) == both
    team.say("/lunch undo", "b")
    assert (team.ratings(), team.places(), team.chat.visits()) == ([], [], [])


@pytest.mark.parametrize("data", [b"Soba\nPho", months(3, 2)], ids=["places", "past"])
def test_a_list_that_is_sent_twice_is_still_one_undo(team, data):
    team.bring(data)
    team.bring(data)
    team.say("/lunch undo")
    assert (team.places(), team.ratings()) == ([], [])


def test_an_old_rule_of_ones_own_is_named_in_private_and_asked_about(team, card):
    team.say("/lunch me avoid peanut")
    team.now += timedelta(60)
    question = team.say("/lunch undo", discreet=True)
    assert question.text == (
        "That was on Mon 4 Jan: changing your own settings (avoid peanut). Undo it?"
    )
    assert question.message.aside
    assert team.chat.setup.rules["u1"]
    team.do(team.pressed(question.buttons["Undo it"], discreet=True))
    assert team.new[0].text == "Undone: changing your own settings (avoid peanut)."
    assert not team.chat.setup.rules.get("u1")


def test_an_old_shared_change_is_asked_about_and_may_be_left(team, card):
    tagged = team.say("/lunch tag Soba shellfish")
    team.now += timedelta(20)
    question = team.press(tagged, "Undo", "u2")
    assert "changing the tags of Soba. Undo it?" in question.text
    team.press(question, "Cancel", "u2")
    assert team.chat.listed[0].tags == ("shellfish",)
    undone = team.press(team.press(tagged, "Undo", "u2"), "Undo it", "u2")
    assert (team.chat.listed[0].tags, tagged.message.by, undone.message.by) == ((), "u1", "u2")


def test_an_old_rating_is_asked_about_too(team, card):
    team.say("85", to=card)
    team.now += timedelta(2)
    assert "your rating of" in team.say("/lunch undo").text
    assert team.ratings()
    team.say("yes", private=True)
    assert team.ratings() == []


def test_a_yes_undoes_what_was_asked_about_whatever_came_since(team, card):
    team.say("/lunch tag Soba shellfish")
    team.now += timedelta(20)
    question = team.say("/lunch undo")
    team.press(card, "👍")
    team.press(question, "Undo it")
    assert (team.chat.listed[0].tags, len(team.ratings())) == ((), 1)


def test_a_yes_to_an_old_rating_does_not_undo_a_newer_one(team, card):
    team.say("85", to=card)
    team.now += timedelta(2)
    question = team.say("/lunch undo")
    team.press(card, "👎")
    assert "no longer open" in team.press(question, "Undo it").text
    assert team.ratings() == [(card.place, "u1", "down")]


def test_importing_the_chats_own_export_leaves_peoples_undos_their_own(team, card):
    team.say("/lunch rate Soba 20")
    ate = team.say("/lunch ate Pho")
    team.say("/lunch ate Pho 85", "u3")
    assert "Nothing new" in team.upload(team.say("/lunch export").message.file.data, "u2").text
    team.say("/lunch undo", "u3")
    assert (ate.message.by, "lunch at Pho" in team.press(ate, "Undo").text) == ("u1", True)
    team.say("/lunch undo")
    assert team.ratings() == []


def test_a_card_that_brings_its_makers_score_is_not_signed(team, card):
    assert team.say("/lunch ate Soba 85").message.by == ""
