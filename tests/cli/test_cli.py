import os
import subprocess
import sys

import pytest

from tests.running import ROOT, noonshot, settings
from tests.team import read_csv

FIRST_MINUTE = "/lunch add Soba, Curry\n/lunch\n85\n/highball\n👍\n/stats\n"


@pytest.fixture
def environment(tmp_path):
    return settings(tmp_path / "data")


def test_the_wheel_works_away_from_the_checkout(tmp_path, environment):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", tmp_path / "site", ROOT], check=True)
    environment = {**os.environ, **environment, "PYTHONPATH": str(tmp_path / "site"), "LC_ALL": "C"}

    def run(command, typed=""):
        program = [tmp_path / "site/bin/noonshot", command]
        return subprocess.check_output(
            program, input=typed, env=environment, cwd=tmp_path, encoding="utf-8"
        )

    chart = tmp_path / "data/files/places.png"
    assert f"Saved {chart}" in run("chat", FIRST_MINUTE)
    assert chart.read_bytes().startswith(b"\x89PNG")
    assert [(row["kind"], row["thumb"], row["score"]) for row in read_csv(run("export"))] == [
        ("lunch", "", "85"),
        ("highball", "up", ""),
    ]
    assert (tmp_path / "site/bot/adapters/slack/manifest.json").exists()


async def test_the_terminal_guides_a_newcomer_and_takes_buttons(environment):
    typed = "hello\n/lunch add Soba, Curry\n/lunch\nanother\n4\na\nquit\n/lunch another\n"
    code, said = await noonshot(environment, "chat", typed=typed)
    assert code == 0
    assert said.count("Soba, Curry, Tacos") == 2
    assert said.count("Replaced") == 1
    assert "score 80" in said


async def test_the_terminal_turns_the_tours_pages(environment):
    typed = "/lunch add A, B, C, D, E, F\n/lunch tour\nnext\na\n"
    await noonshot(environment, "chat", typed=typed)
    (row,) = read_csv((await noonshot(environment, "export"))[1])
    assert (row["kind"], row["item"], row["thumb"]) == ("opinion", "F", "up")


async def test_import_then_export(environment, tmp_path):
    (tmp_path / "list.csv").write_text("Name;Closed\n蕎麦;mon\n", "utf-8-sig")
    assert "Added (1): 蕎麦" in (await noonshot(environment, "import", "list.csv"))[1]
    await noonshot(environment, "chat", typed="/lunch ate 蕎\nyes\n👎\n")
    (row,) = read_csv((await noonshot(environment, "export", "--chat", "terminal"))[1])
    assert (row["chat"], row["item"], row["thumb"]) == ("terminal", "蕎麦", "down")


@pytest.mark.parametrize(
    ("arguments", "more", "cause"),
    [
        (("serve",), {}, "TELEGRAM_BOT_TOKEN"),
        (("chat",), {"TIMEZONE": "Mars"}, "TIMEZONE"),
        (("chat",), {"DYNO": "worker.1"}, "not on a volume"),
        (("import", "missing.csv"), {}, "missing.csv: No such file"),
        (("import", "/dev/zero"), {}, "the limit is 2 MB"),
        (("export", "--chat", "-42"), {}, "no chat -42"),
    ],
)
async def test_a_failure_is_one_line_and_a_non_zero_exit(environment, arguments, more, cause):
    code, said = await noonshot(environment | more, *arguments)
    assert (code, said.count("\n"), cause in said) == (1, 1, True)


async def test_with_no_token_it_says_so_and_chats_on_piped_input(environment):
    code, said = await noonshot(environment, typed="/lunch add Soba\n")
    assert (code, "TELEGRAM_BOT_TOKEN" in said.splitlines()[0]) == (0, True)
    assert "Added (1): Soba" in said


async def test_a_past_is_imported_once_its_questions_are_answered(environment, tmp_path):
    (tmp_path / "past.csv").write_text("date,place,score\n2026-12-01,Soba,4\n")
    code, said = await noonshot(environment, "import", "past.csv")
    assert (code, "  --answer Import\n  --answer 'Out of 10'" in said) == (1, True)
    command = ("import", "past.csv", "--answer", "Out of 10")
    assert "Soba · 40/100" in (await noonshot(environment, *command))[1]
    code, said = await noonshot(environment, *command, "--answer", "7", "--answer", "Import")
    assert (code, "“7” is no answer" in said) == (1, True)
    assert "1 visit, 1 rating" in (await noonshot(environment, *command, "--answer", "Import"))[1]
    (tmp_path / "own.csv").write_text((await noonshot(environment, "export"))[1])
    assert "Nothing new" in (await noonshot(environment, "import", "own.csv"))[1]


async def test_the_terminal_has_the_screens(environment):
    typed = "/lunch add Aoba\n/lunch me\ndiet and allergies\na\nback\n"
    said = (await noonshot(environment, "chat", typed=typed))[1]
    assert "My lunch\nYou are allergic to peanuts." in said
