"""Two months of nine people who are not all in every day, with every rule checked on every day."""

import random
from datetime import UTC, date, datetime, timedelta

from bot.core.places import export
from tests.team import stored

# Each place's tags, and how good it is.
PLACES = {
    "Soba Aoba": ("noodles vegetarian near", 82), "Curry Leaf": ("curry vegan", 76),
    "Taco Stand": ("pork near", 70), "Pho Corner": ("noodles shrimp", 72),
    "Udon Hall": ("noodles vegetarian", 66), "Green Bowl": ("vegan near", 60),
    "Burger Van": ("beef near", 52), "Canteen": ("vegetarian near", 40),
    "Sushi Bar": ("fish shellfish", 80), "Pizza Oven": ("vegetarian", 62),
    "Ramen Ya": ("noodles pork", 78), "Dumpling Den": ("pork shrimp", 68),
}  # fmt: skip
DAYS = [
    "mon-fri",
    "tue thu",
    "mon wed fri",
    "mon-thu",
    "tue-fri",
    "mon-fri",
    "wed thu",
    "mon tue",
    "mon-fri",
]
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri"]
VEGETARIAN, ALLERGIC = "u1", "u2"
AWAY = date(2027, 1, 25), date(2027, 2, 8)  # the allergic one
SHUT = date(2027, 1, 13), date(2027, 1, 27)  # Ramen Ya


def comes(n, day):
    first, _, last = DAYS[n].partition("-")
    days = WEEKDAYS[WEEKDAYS.index(first) : WEEKDAYS.index(last) + 1] if last else first.split()
    return WEEKDAYS[day.weekday()] in days and not (
        f"u{n}" == ALLERGIC and AWAY[0] <= day < AWAY[1]
    )


def set_up(team, rng):
    team.upload(
        "\n".join(["name,tags", *(f"{name},{p[0]}" for name, p in PLACES.items())]).encode()
    )
    tour = team.say("/lunch tour")
    for _ in range(3):
        for label in [label for label in tour.buttons if label.startswith("👍")]:
            for n in rng.sample(range(9), 2):
                liked = rng.gauss(PLACES[label[2:]][1], 12) > 62
                team.press(tour, label if liked else label.replace("👍", "👎"), f"u{n}")
        team.press(tour, "Next")
    for n, days in enumerate(DAYS):
        if days != "mon-fri":
            team.say(f"/lunch me days {days}", f"u{n}")
    team.say("/lunch me need vegetarian", VEGETARIAN)
    team.say("/lunch me avoid shellfish", ALLERGIC)
    for text in ("closed Soba wed", "need near fri", "note Sushi cash only", "variety 2"):
        team.say(f"/lunch {text}", "u0")


def play(team, days):
    """Yields each workday, who was in, the places put forward, the one for rain, and the lunch."""
    rng = random.Random(1)
    set_up(team, rng)
    for day in (date(2027, 1, 4) + timedelta(n) for n in range(days)):
        team.now = datetime(day.year, day.month, day.day, 10, tzinfo=UTC)
        if day.weekday() > 4:
            assert team.tick(team.now.replace(hour=12)) is None
            team.restart()
            continue
        present, offered = {f"u{n}" for n in range(9) if comes(n, day)}, []
        if day == AWAY[0]:
            team.say("/lunch me out 2 weeks", ALLERGIC)
        if day == SHUT[0]:
            team.say("/lunch closed Ramen for a fortnight", "u3")
        if day.day % 7 == 1:  # the vegetarian comes on an odd day
            call = team.say("/lunch who", "u0")
            present = (present | {VEGETARIAN}) - {"u8"}
            assert team.press(call, "In", VEGETARIAN) is team.press(call, "Out", "u8") is None
        if day.weekday() == 3:
            ballot = team.say("/lunch vote", "u5")
            offered += [label for label in ballot.buttons if label in PLACES]
            for who in sorted(present):
                assert team.press(ballot, rng.choice(offered), who) is None
        card = team.tick(team.now.replace(hour=12))
        assert [sent for sent in team.new if not sent.to.view] == [card]
        offered.append(card.place)
        if rained := day.day % 9 == 3:
            card = team.say("/lunch another near", "u0")
        team.now += timedelta(hours=1)
        if day.day == 11:
            team.say("/lunch skip", "u0")
        else:
            for who in sorted(who for who in present if rng.random() < 0.6):
                felt = min(max(round(rng.gauss(PLACES[card.place][1], 10)), 11), 100)
                rate = (
                    team.say(str(felt), who, to=card)
                    if who < "u4"
                    else team.press(card, "👍" if felt > 60 else "👎", who)
                )
                assert rate is None
        yield day, present, offered, card.place if rained else None, day.day != 11 and card.place


def test_two_months(team):
    eaten = []
    for day, present, offered, sheltered, lunch in play(team, 61):
        for place in [*offered, *filter(None, [sheltered])]:
            tags = set(PLACES[place][0].split())
            assert VEGETARIAN not in present or tags & {"vegetarian", "vegan"}, day
            assert ALLERGIC not in present or not tags & {"shellfish", "shrimp"}, day
            assert "near" in tags or not (day.weekday() == 4 or place == sheltered), day
            assert not (place == "Soba Aoba" and day.weekday() == 2), day
            assert not (place == "Ramen Ya" and SHUT[0] <= day < SHUT[1]), day
        assert offered[-1] not in eaten[-2:], day
        eaten += filter(None, [lunch])
        assert [team.chat.places[card.place].name for card in team.chat.visits()] == eaten, day
    assert eaten.count("Soba Aoba") > 2 * eaten.count("Canteen")
    for sent in team.board.sent:
        assert sent.message.aside or "shellfish" not in sent.text
    kinds = [row[1] for row in export.rows(stored(team.folder, team.id))]
    assert kinds.count("opinion") == 2 * len(PLACES)
