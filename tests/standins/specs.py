"""Checks against the platforms' published specs, which are kept beside the project, not in it.

Each check raises an AssertionError that says what disagrees.
"""

import json
from functools import cache
from pathlib import Path

import jsonschema
import pytest

from tests.standins.base import File

SPECS = Path(__file__).parents[3] / "shared" / "specs"
needs_specs = pytest.mark.skipif(
    not SPECS.is_dir(), reason="the Telegram and Slack specs are not beside this checkout"
)

NOT_METHODS = {"download", "upload", "response_url"}
PRIMITIVES = {"String": str, "Integer": int, "Boolean": bool, "Float": float, "InputFile": File}
# The copy of Slack's reference leaves these out. An argument with a ? is optional.
OTHER_METHODS = {
    "chat.delete": "channel ts",
    "users.conversations": "user? types? limit? cursor?",
    "views.publish": "user_id view",
    "views.update": "view view_id?",
}
OTHER_EVENTS = {"member_left_channel": {"channels:read", "groups:read"}, "app_home_opened": set()}


@cache
def _load(path):
    return json.loads((SPECS / path).read_text(encoding="utf-8"))


def telegram_spec():
    return _load("telegram/api.json")


def slack_method(name):
    if name in OTHER_METHODS:
        args = OTHER_METHODS[name].split()
        return {"args": {arg.rstrip("?"): {"required": arg[-1] != "?"} for arg in args}}
    assert (SPECS / f"slack/methods/{name}.json").exists(), f"unknown Slack method {name}"
    return _load(f"slack/methods/{name}.json")


def slack_event_scopes(name):
    """The scopes of which an event needs any one."""
    if name in OTHER_EVENTS:
        return OTHER_EVENTS[name]
    assert (SPECS / f"slack/events/{name}.json").exists(), f"unknown Slack event {name}"
    # The reference spells app_mentions:read with a dot.
    return {scope.replace(".", ":") for scope in _load(f"slack/events/{name}.json")["scopes"]}


def check_telegram_calls(calls):
    methods = telegram_spec()["methods"]
    for method, params, *_ in calls:
        if method not in NOT_METHODS:
            assert method in methods, f"unknown Telegram method {method}"
            _report(_fields(params, methods[method], method))


def check_telegram_object(value, *types):
    _report(_value(value, types, types[0]))


def check_slack_calls(calls):
    for method, params, *_ in calls:
        if method not in NOT_METHODS:
            args = slack_method(method)["args"]
            required = {name for name, arg in args.items() if arg.get("required")}
            # Bolt adds team_id to every call.
            _report(_names(params, {*args, "team_id"}, required, method))


def check_slack_manifest(manifest):
    """The manifest fits Slack's schema, and holds a scope for each of its events."""
    try:
        jsonschema.validate(manifest, _load("slack/manifest.schema.1.0.0.json"))
    except jsonschema.ValidationError as error:
        raise AssertionError(f"{error.json_path}: {error.message}") from None
    scopes = set(manifest["oauth_config"]["scopes"]["bot"])
    for event in manifest["settings"]["event_subscriptions"]["bot_events"]:
        needed = slack_event_scopes(event)
        assert not needed or needed & scopes, f"{event} needs one of {sorted(needed)}"


def _report(problems):
    assert not problems, "\n".join(problems)


def _names(given, known, required, where):
    unknown = [f"{where}: unknown {name}" for name in given if name not in known]
    return unknown + [f"{where}: missing {name}" for name in required if name not in given]


def _fields(given, spec, where):
    fields = {field["name"]: field for field in spec.get("fields", [])}
    required = [name for name, field in fields.items() if field["required"]]
    problems = _names(given, fields, required, where)
    for name in given.keys() & fields.keys():
        problems += _value(given[name], fields[name]["types"], f"{where}.{name}")
    return problems


def _value(value, types, where):
    """The problems under whichever of the types fits best."""
    return min((_typed(value, name, where) for name in types), key=len)


def _typed(value, name, where):
    mismatch = [f"{where}: {value!r} is not {name}"]
    if name.startswith("Array of "):
        if not isinstance(value, list):
            return mismatch
        return [p for item in value for p in _typed(item, name.removeprefix("Array of "), where)]
    if name in PRIMITIVES:
        return [] if type(value) is PRIMITIVES[name] else mismatch
    spec = telegram_spec()["types"][name]
    if "subtypes" in spec:
        return _value(value, spec["subtypes"], where)
    return _fields(value, spec, where) if isinstance(value, dict) else mismatch
