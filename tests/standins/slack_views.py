"""Slack's modals and Home tab: their triggers, their limits, and the SDK's own validation."""

import json
from time import perf_counter

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block
from slack_sdk.models.views import View

from tests.standins.base import Message, Refusal, Violation, Window
from tests.standins.slack_text import Content
from tests.standins.slack_workspace import Workspace


class Views(Workspace):
    trigger_seconds = 3

    def __init__(self, limits=True, scopes=None, events=None):
        super().__init__(limits, scopes, events)
        self._triggers = {}  # to whom each was issued, and when
        self._views = {}  # by person and type; a new modal takes the last one's place
        self._view_calls = Window(100, 60)

    def views_of(self, person):
        return [view for (owner, _type), view in self._views.items() if owner == person]

    def close_modal(self, person):
        self._views.pop((person, "modal"), None)

    def _issue_trigger(self, person):
        self._triggers[trigger := self._ts()] = person, perf_counter()
        return trigger

    def _open_view(self, params):
        person, issued = self._triggers.pop(params.get("trigger_id"), (None, 0))
        if person is None:
            raise Refusal("exchanged_trigger_id")
        if perf_counter() - issued > self.trigger_seconds:
            raise Refusal("expired_trigger_id")
        view = Message(f"V{next(self._ids)}", self.bot_id, only_for=person)
        answer = self._draw(view, params, "modal")
        self._views[person, "modal"] = view
        return answer

    def _update_view(self, params):
        view = next((v for v in self._views.values() if v.id == params.get("view_id")), None)
        if view is None:
            raise Refusal("not_found")
        return self._draw(view, params, view.raw["type"])

    def _publish_view(self, params):
        if "app_home_opened" not in self.events:
            raise Refusal("not_enabled")
        person = params["user_id"]
        new = Message(f"V{next(self._ids)}", self.bot_id, only_for=person)
        return self._draw(self._views.setdefault((person, "home"), new), params, "home")

    def _draw(self, view, params, kind):
        raw = json.loads(params["view"]) if isinstance(params["view"], str) else params["view"]
        content = Content({"blocks": raw.get("blocks")}, most_blocks=100)
        try:
            for part in (View(**raw), *Block.parse_all(raw["blocks"])):
                part.validate_json()
        except SlackObjectFormationError as error:
            raise Violation("invalid_arguments", errors=[str(error)]) from None
        if raw["type"] != kind:
            raise Violation("invalid_arguments", errors=[f"not a {kind}"])
        self._throttle(self._view_calls)
        if view.raw:
            view.mark_edited()
        view.raw = raw | {"id": view.id, "blocks": content.blocks}
        return {"view": self._show(view, content).raw}
