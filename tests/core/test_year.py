"""A year of an eight-person team in Tokyo, with the rules checked on every day."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta

import holidays
import numpy as np

QUALITY = {
    "Soba Aoba": 82, "Curry Leaf": 76, "Taco Stand": 70, "Pho Corner": 66, "Udon Hall": 74,
    "Green Bowl": 60, "Burger Van": 52, "Canteen": 40, "Sushi Bar": 78, "Pizza Oven": 56,
}  # fmt: skip
PAUSED = date(2027, 8, 9), date(2027, 8, 16)


def play(team, days):
    """Yields each date once it is over, with its scheduled post and the place they ate at."""
    rng, quality = np.random.default_rng(1), dict(QUALITY)
    team.now = datetime(2027, 1, 4, tzinfo=UTC)
    team.say("/lunch add " + ", ".join(quality))
    for command in ("schedule Asia/Tokyo", "holidays JP", "closed Soba tue", "variety 2"):
        team.say(f"/lunch {command}")
    team.given = []
    for n in range(days):
        team.now = datetime(2027, 1, 4, 1, tzinfo=UTC) + timedelta(n)
        day = team.now.date()
        if n % 23 == 22:
            team.restart()
        if day == date(2027, 4, 1):
            team.say("/lunch rename Curry Leaf -> Spice Leaf")
            quality["Spice Leaf"] = quality["Curry Leaf"]
        if day == date(2027, 6, 1):
            team.say("/lunch remove Sushi Bar")
        if day == PAUSED[0]:
            team.say(f"/lunch pause until {PAUSED[1]}")
        assert team.tick(team.now + timedelta(hours=1, minutes=59)) is None
        card = team.tick(team.now + timedelta(minutes=1))
        assert len(team.new) <= 1
        if not card:
            yield day, None, None
            continue
        picked, luck = card.place, rng.random()
        if luck < 0.05:
            card = team.press(card, "Closed today", "u2")
        elif luck < 0.10:
            card = team.press(card, "Another", "u3")
        elif luck < 0.18:
            offer = team.press(card, "Ate elsewhere", "u4")
            card = team.press(offer, next(iter(offer.buttons)), "u4")
        for who in (f"u{i}" for i in range(8) if luck < 0.85 and rng.random() < 0.6):
            felt = int(np.clip(rng.normal(quality[card.place], 12), 11, 100))
            thumb = "👍" if felt >= 60 else "👎"
            if who < "u3":
                assert team.say(str(felt), who, to=card) is None
            else:
                assert (team.press if who < "u6" else team.react)(card, thumb, who) is None
            value = str(felt) if who < "u3" else "up" if felt >= 60 else "down"
            team.given.append((card.place.replace("Curry", "Spice"), who, value))
        assert team.tick(team.now + timedelta(minutes=30)) is None
        yield day, picked, card.place


def test_a_year(team):
    closed, eaten = holidays.country_holidays("JP"), []
    for day, picked, place in play(team, 362):
        works = day.weekday() < 5 and day not in closed and not PAUSED[0] <= day < PAUSED[1]
        assert bool(picked) == works, day
        if works:
            assert picked.replace("Curry", "Spice") not in eaten[-2:], day
            assert not (picked == "Soba Aoba" and day.weekday() == 1), day
            assert not (picked == "Sushi Bar" and day >= date(2027, 6, 1)), day
            assert not (picked == "Curry Leaf" and day >= date(2027, 4, 1)), day
            eaten.append(place.replace("Curry", "Spice"))
            assert len(team.chat.visits()) == len(eaten), day
    assert team.ratings() == team.given
    assert [team.chat.places[card.place].name for card in team.chat.visits()] == eaten
    visits = Counter(eaten)
    assert len(visits) == 10
    assert visits["Soba Aoba"] > 5 * visits["Canteen"]
