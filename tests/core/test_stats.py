import re
import warnings

from bot import charts
from bot.core.conversation.effects import Answer, FollowUp, last
from bot.core.conversation.events import Address, Resumed, Said
from bot.storage.disk import Disk
from tests.team import ODD, disk, full_disk, read_csv


def test_ratings_move_the_posterior_and_survive_a_restart(team, card):
    for who, rating in enumerate(["95", "👍", "90"]):
        team.say(rating, f"u{who}", to=card)
    text = team.say("/stats").text
    first = re.search(r"1\. (\w+): (\d+) \((\d+)–(\d+)\)\n +(\d+)% chance best · (.*)", text)
    low, mean, high, chance = (int(first[n]) for n in (3, 2, 4, 5))
    assert (first[1], first[6]) == (card.place, "1 visit · 👍 1 · average 92 from 2 scores")
    assert low < mean < high
    assert chance > 34
    assert "Not rated yet (2): " in text
    team.restart()
    assert team.say("/stats").text == text


def test_the_chart_is_numbered_like_the_text_and_draws_no_empty_boxes(team):
    team.say("/lunch add " + "\n".join([*ODD, *map(str, range(20))]))
    for name in ODD:
        team.say(f'/lunch rate "{name}" 70')
    for command in ("/stats", "/stats page 2"):
        text = team.say(command).text
        picture = team.new[1].message.picture
        for number, name in zip(picture.numbers, picture.names, strict=True):
            assert f"\n{number}. {name}: " in text
            assert name in ODD
        with warnings.catch_warnings(action="error"):  # a missing glyph is a warning
            assert charts.draw(picture).data.startswith(b"\x89PNG")


def test_on_day_one_it_is_short_and_crowns_nothing(team):
    team.say("/lunch add " + ", ".join(f"Place {n}" for n in range(35)))
    answer = team.say("/stats")
    assert (len(answer.text.splitlines()), list(answer.buttons)) == (2, ["Rate the ones you know"])
    assert len(team.new) == 1


def test_one_place_is_charted_over_time(team):
    team.say("/lunch add 김밥, Curry")
    for days, score in ((30, 40), (20, 60), (10, 90)):
        team.say(f"/lunch ate 김밥 {days} days ago {score}")
    assert "Fri 25 Dec: score 90" in team.say("/stats 김밥").text
    picture = team.new[1].message.picture
    assert [points for _, points in picture.visits] == [40, 60, 90]
    assert (picture.days[0], picture.days[-1]) == (picture.visits[0][0], team.now.date())
    with warnings.catch_warnings(action="error"):
        assert charts.draw(picture).data.startswith(b"\x89PNG")


def test_export_has_no_raters_and_no_formulas(team):
    team.say("72.5", "someone", to=team.say("/lunch ate =1+1"))
    (row,) = read_csv(team.say("/lunch export").message.file.data.decode("utf-8-sig"))
    assert row == {
        "chat": "test:1",
        "kind": "lunch",
        "date": "2027-01-04",
        "item": "'=1+1",
        "thumb": "",
        "score": "72.5",
    }


def test_forget_me_removes_the_person_from_every_file(team, card):
    for n in range(300):
        team.press(card, "👍👎"[n % 2], "leaver")
    team.press(card, "👍", "stayer")
    (team.folder / "chats/test_1/000001.tmp").write_text("leaver, in a draft that a kill left")
    assert "Erased 1 rating" in team.say("/lunch forget me", "leaver").text
    assert not any(b"leaver" in data for data in disk(team.folder).values())
    assert team.ratings() == [(card.place, "stayer", "up")]
    assert "1 rating: 👍 1" in card.text


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(team, card, monkeypatch):
    for n in range(300):
        team.press(card, "👍👎"[n % 2], "leaver")
    team.say("/lunch undo", "leaver")
    write = Disk.write

    def stop_after_the_first_file(store, name, data, over):
        if name.endswith("2.json") and b"leaver" not in data:
            full_disk()
        return write(store, name, data, over)

    with monkeypatch.context() as patch:
        patch.setattr(Disk, "write", stop_after_the_first_file)
        request = team.event(Said, "leaver", text="/lunch forget me")
        erasure = last(FollowUp, team.hub.writer.play(request)).event
        assert "no longer count" in last(Answer, team.hub.writer.play(erasure)).message.text
    assert team.ratings() == []
    team.restart()
    team.do(Resumed(at=Address(team.id)))
    assert not any(b"leaver" in data for data in disk(team.folder).values())
