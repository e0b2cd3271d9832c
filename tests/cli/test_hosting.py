"""The files that hosts read agree with each other and with the product."""

import json
import re
import shlex
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot import config
from bot.cli import parser

ROOT = Path(__file__).parents[2]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]


def read(name):
    return (ROOT / name).read_text("utf-8")


def lines(name):
    return [line for line in read(name).splitlines() if line and not line.startswith("#")]


def image(instruction):
    return re.findall(rf"^{instruction} (.*)", read("Dockerfile"), re.MULTILINE)


def unit(key):
    return re.search(rf"^{key}=(.*)", read("docs/hosting.md"), re.MULTILINE)[1]


def assignments(line):
    return dict(word.split("=", 1) for word in shlex.split(line))


def pins(python):
    """The versions for that Python, by package."""
    found = {}
    for pin in map(Requirement, lines("requirements.txt")):
        if not pin.marker or pin.marker.evaluate({"python_version": python}):
            [exact] = pin.specifier
            assert exact.operator == "=="
            assert pin.name not in found
            found[pin.name] = exact.version
    return found


def dependencies():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    return [*map(Requirement, project["dependencies"] + project["optional-dependencies"]["s3"])]


@pytest.mark.parametrize("python", PYTHONS)
def test_every_python_has_one_pin_for_each_dependency_within_its_range(python):
    pinned = pins(python)
    assert pinned.keys() == pins(PYTHONS[0]).keys()
    for needed in dependencies():
        assert pinned[canonicalize_name(needed.name)] in needed.specifier, needed


def test_what_the_dependencies_need_is_pinned_too():
    """Procfile hosts install nothing but requirements.txt."""
    reached, waiting = set(), dependencies()
    while waiting:
        needed = waiting.pop()
        reached.add(canonicalize_name(needed.name))
        for further in map(Requirement, metadata.requires(needed.name) or []):
            extras = ({"extra": extra} for extra in ("", *needed.extras))
            if not further.marker or any(map(further.marker.evaluate, extras)):
                waiting.append(further)
    assert reached - pins(PYTHONS[0]).keys() == set()


def test_the_bot_does_not_need_to_be_installed():
    """A Procfile host runs it from the checkout, where it has no package metadata."""
    for source in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("engine/**/*.py")]:
        assert not re.search(r"importlib(\.| import )metadata", source.read_text("utf-8")), source


def test_the_image_and_the_hosts_use_one_python():
    [python] = lines(".python-version")
    assert python in PYTHONS
    assert {base.split()[0] for base in image("FROM")} == {f"python:{python}-slim"}


def test_every_host_runs_serve():
    [procfile] = lines("Procfile")
    for command, program in [
        (procfile, "worker: python -m bot "),
        (shlex.join(json.loads(*image("CMD"))), "noonshot "),
        (unit("ExecStart"), "/opt/noonshot/bin/noonshot "),
    ]:
        assert command.startswith(program)
        assert parser().parse_args(command.removeprefix(program).split()).command == "serve"


def test_the_data_is_on_the_volume():
    folder = assignments(*image("ENV"))["DATA_DIR"]
    fly = tomllib.loads(read("fly.toml"))
    assert [mount["destination"] for mount in fly["mounts"]] == [fly["env"]["DATA_DIR"]] == [folder]
    compose = yaml.safe_load(read("compose.yaml"))
    [service], [volume] = compose["services"].values(), compose["volumes"]
    assert service["environment"]["DATA_DIR"] == folder
    assert service["volumes"] == [f"{volume}:{folder}"]


def test_the_image_runs_as_a_user_who_owns_the_data():
    [user], folder = image("USER"), assignments(*image("ENV"))["DATA_DIR"]
    assert user not in ("root", "0")
    assert f"install -d -o {user} -g {user} {folder}\n" in read("Dockerfile")


def test_the_image_has_nothing_that_railway_or_dokku_trips_on():
    assert image("VOLUME") == image("ENTRYPOINT") == []


def test_no_host_waits_for_http():
    assert not tomllib.loads(read("fly.toml")).keys() & {"http_service", "services", "checks"}
    assert json.loads(read("app.json"))["formation"] == {"worker": {"quantity": 1}}
    assert image("EXPOSE") == []


def test_the_builder_is_sent_what_the_package_needs_and_no_more():
    first, *rules = lines(".dockerignore")
    sent = {rule[1:] for rule in rules if rule.startswith("!")}
    copies = [copy.split() for copy in image("COPY") if not copy.startswith("--from")]
    build = tomllib.loads(read("pyproject.toml"))
    packages = build["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert first == "*"
    assert sent == {source for copy in copies for source in copy[:-1]}
    assert sent == {"requirements.txt", "pyproject.toml", build["project"]["readme"], *packages}


def test_app_json_asks_for_real_settings_and_enough_for_a_bucket(tmp_path):
    asked = json.loads(read("app.json"))["env"]
    assert asked.keys() <= set(config.SETTINGS)
    answers = {
        "TELEGRAM_BOT_TOKEN": "1:abc",
        "DATA_DIR": "s3://lunch/bot",
        "AWS_ACCESS_KEY_ID": "key",
        "AWS_SECRET_ACCESS_KEY": "secret",
    }
    assert config.load({name: answers.get(name, "") for name in asked}, tmp_path / ".env").bucket
    # Dokku reads this file too, and won't deploy without a required setting, even onto a volume.
    assert [name for name in asked if asked[name].get("required", True)] == ["DATA_DIR"]


def test_under_systemd_a_copied_example_keeps_the_data_in_the_state_directory(
    tmp_path, monkeypatch
):
    environment = assignments(unit("Environment")) | assignments(" ".join(lines(".env.example")))
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    settings = config.load(environment, tmp_path / ".env")
    assert settings.data_dir == Path("/var/lib", unit("StateDirectory"))
