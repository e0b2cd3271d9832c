"""A person's private chat with the bot, as a way to their teams."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.core.conversation import events
from bot.core.conversation.effects import Forward
from bot.core.conversation.events import NEW_VIEW, Address, Event, Team
from bot.core.conversation.turn import Turn, dead_button
from bot.core.rules import rules
from bot.core.saying.buttons import Action
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Message
from bot.core.saying.screens import MyLunch
from bot.core.saying.wording import commas, shorten
from bot.core.state.records import Notified

MOST_OFFERED = 10


@dataclass(frozen=True)
class Share(Action):
    verb = "share"
    team: str


def forward_words(turn: Turn, said: events.Said) -> None:
    offer_once(turn, said)
    unlinked = replace(said, about="", about_buttons=None, rank=None, addressed=True)
    _forward(turn, _which(turn), lambda at: replace(unlinked, at=at))


def forward_screen(turn: Turn, data: str = MyLunch().data) -> None:
    _forward(turn, _which(turn), lambda at: events.Opened(at=at, data=data))


def _which(turn: Turn) -> Team:
    teams = turn.teams_of(turn.person)
    return choose(_("For which team?"), _by_name(teams)) if teams[1:] else teams[0]


def _by_name(teams: tuple[Team, ...]) -> dict[str, Team]:
    """Numbered, as two may have one name."""
    numbered = enumerate(teams[:MOST_OFFERED], 1)
    return {f"{n}. {shorten(team.name, 30)}": team for n, team in numbered}


def _forward(turn: Turn, team: Team, event_at: Callable[[Address], Event]) -> None:
    event = turn.event
    at = Address(team.chat, turn.person, view=event.at.view or NEW_VIEW)
    key = event.key and f"{event.key} {team.chat}"
    sent_on = replace(event_at(at), key=key, private=False, discreet=True, teams=None, member=None)
    turn.for_us = True
    turn.effects.append(Forward(sent_on))


def where_it_holds(turn: Turn) -> str:
    """For a diet that is given in a private chat, by someone of no team that we know of."""
    if not turn.event.private or turn.chat.listed or turn.teams_of(turn.person):
        return ""
    return _("This holds in this chat only. For a team, tap More and My lunch on one of its cards.")


def offer_to_share(turn: Turn) -> None:
    if turn.event.private:
        _offer(turn, turn.person)


def offer_once(turn: Turn, _event: Event) -> None:
    """For a diet that was stored in a private chat before its owner had a team."""
    owners = [person for person in turn.chat.setup.rules if person]
    if len(owners) == 1 and len(turn.chat.members) == 1:
        offered = Notified(owners[0], "share")
        if offered not in turn.chat.roster.notified and _offer(turn, owners[0]):
            turn.record(offered)


def _offer(turn: Turn, person: str) -> bool:
    if offer := sharing(turn, person):
        turn.whisper(person, offer.text, offer.buttons)
    return bool(offer)


def sharing(turn: Turn, person: str) -> Message | None:
    """The offer to use a private chat's diet in its owner's teams."""
    tags = commas(tag for rule in rules.about_tags(turn, person) for tag in rule.tags)
    if not tags or not (teams := turn.teams_of(person)):
        return None
    labels = {team: _("Use in {team}", team=shorten(team.name, 25)) for team in teams}
    rows = tuple((Button(labels[team], Share(team.chat)),) for team in teams[:MOST_OFFERED])
    text = _("Your rules here ({tags}) don't hold in your teams unless you say so.", tags=tags)
    return Message(text, buttons=rows)


def press_share(turn: Turn, button: Share) -> None:
    team = next((team for team in turn.teams_of(turn.person) if team.chat == button.team), None)
    if team is None or not (diet := tuple(rules.about_tags(turn, turn.person))):
        raise dead_button()
    _forward(turn, team, lambda at: events.Shared(at=at, rules=diet))
