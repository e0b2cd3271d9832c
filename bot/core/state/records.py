"""What is stored: facts, reason codes and numbers, and never a sentence.

These tags, fields and defaults are the data format; a default is left out of the file. To change
any of them, other than by adding one, see `bot.storage.upgrades`.

A record holds what a person meant, even where that was so already. It then still holds when an
earlier change that said the same is undone.
"""

import datetime as dt
from typing import Literal

from msgspec import Struct

from bot.core.state.details import NO_DETAILS, Details, Position
from bot.core.state.personal import Author, MessageId, Owner
from bot.core.state.recipe import Ingredient, Note
from bot.core.state.when import ALWAYS, Weekdays, When

Value = bool | float  # a thumb or a score
LunchModelName = Literal["team", "thumbs", "scores"]
MixModelName = Literal["team", "rbf", "ard"]
# A cap counts minutes, money, or the signs of a price such as $$.
CapKind = Literal["within", "budget", "signs"]
RuleKind = Literal["need", "avoid", "allergy", "days", "in", "out", CapKind]
Why = Literal[
    "another", "elsewhere", "closed", "removed", "untagged", "avoided", "personal", "nobody",
    "voted", "chosen", "skipped", "poured", "hours", "far", "dear",
]  # fmt: skip


class Fact(
    Struct, frozen=True, tag_field="type", omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    pass


class Wish(Struct, frozen=True, array_like=True):
    ingredient: str
    direction: int  # +1 for more, -1 for less


# Changes, and taking them back


class Changed(Fact, frozen=True, tag="changed"):
    """A person made a change. Its records carry its id."""

    id: str
    at: int
    deed: str  # which kind of change, as a feature names it
    about: tuple[str, ...] = ()  # the first names of what it touched, as they were then
    count: int = 0  # of all those names
    person: Author = ""
    digest: str = ""  # of an imported list, by which a repeat of it is known


class Undoable(Fact, frozen=True, kw_only=True):
    change: str = ""  # empty if it was no person's doing


class Undone(Fact, frozen=True, tag="undone"):
    change: str
    keeps_ratings: bool = False  # those that came with it, as they are someone else's


# The setup


class Configured(Undoable, frozen=True, tag="configured"):
    """New values for some fields of `Settings`."""

    language: str | None = None
    time: dt.time | None = None
    days: Weekdays | None = None
    zone: str | None = None
    holidays: str | None = None
    paused_from: dt.date | None = None
    paused_until: dt.date | None = None
    topic: str | None = None
    variety: int | None = None
    lunch_model: LunchModelName | None = None
    mix_model: MixModelName | None = None
    recipe: str | None = None
    zone_is_guessed: bool | None = None
    at_most_half: bool | None = None


class Place(Undoable, frozen=True, tag="place"):
    """A whole place. It takes over from any earlier record with this id."""

    id: str
    name: str
    link: str = ""
    tags: tuple[str, ...] = ()
    closed: Weekdays = ()
    shut: tuple[When, ...] = ()  # any other closures
    note: str = ""
    listed: bool = True
    details: Details = NO_DETAILS
    open_days: Weekdays = ()  # on which the team says that it is open, whatever its hours say


class Amended(Undoable, frozen=True, tag="amended"):
    """What someone said of a known place. All that it leaves out stays as it is."""

    place: str
    name: str | None = None
    link: str | None = None
    closed: Weekdays | None = None
    note: str | None = None
    listed: bool | None = None
    tagged: tuple[str, ...] = ()
    untagged: tuple[str, ...] = ()
    shut_for: tuple[When, ...] = ()
    reopened: tuple[When, ...] = ()
    open_on: Weekdays = ()
    no_tags: bool = False
    no_closures: bool = False
    details: Details = NO_DETAILS
    cleared: tuple[str, ...] = ()  # the details that are unknown again


class Located(Undoable, frozen=True, tag="located"):
    office: Position | None


class Ruled(Undoable, frozen=True, tag="ruled"):
    kind: RuleKind
    tags: tuple[str, ...] = ()
    when: When = ALWAYS
    rater: Owner = ""  # whose own rule it is; empty for the chat's
    made: dt.date = dt.date.min
    most: float | None = None  # of a cap; None lifts it for those days


class Unruled(Undoable, frozen=True, tag="unruled"):
    kind: RuleKind
    when: When | None = None  # only the rules for just these days; otherwise all
    rater: Owner = ""
    tags: tuple[str, ...] = ()  # only these tags of them; otherwise the whole


class Marked(Undoable, frozen=True, tag="marked"):
    """Someone can eat at a place, or can't."""

    place: str
    rater: Owner
    suits: bool | None  # None takes their mark away


class Preferred(Undoable, frozen=True, tag="preferred"):
    rater: Owner
    checked_only: bool | None = None
    reminders: bool | None = None


class Going(Undoable, frozen=True, tag="going"):
    """Someone put their name on a day's card, or took it off."""

    day: dt.date
    rater: Owner
    going: bool
    at: int


class Rested(Undoable, frozen=True, tag="rested"):
    place: str
    until: dt.date  # the first day on which it may be picked again


class Merged(Undoable, frozen=True, tag="merged"):
    place: str
    into: str


class Defined(Undoable, frozen=True, tag="defined"):
    recipe: str
    ingredients: tuple[Ingredient, ...]
    notes: tuple[Note, ...] = ()


class Ranged(Undoable, frozen=True, tag="ranged"):
    """New ranges for some of a recipe's ingredients, and whether each is tuned."""

    recipe: str
    ingredients: tuple[Ingredient, ...]


class Filed(Undoable, frozen=True, tag="filed"):
    """A recipe was renamed, removed or brought back."""

    recipe: str
    title: str | None = None
    listed: bool | None = None


class Sized(Undoable, frozen=True, tag="sized"):
    recipe: str
    glass: float


class Meant(Undoable, frozen=True, tag="meant"):
    recipe: str
    taste: str
    more: Wish  # what gives more of it


# Cards


class Lunch(Undoable, frozen=True):
    card: str
    day: dt.date
    place: str


class Picked(Lunch, frozen=True, tag="picked"):
    reason: str
    visits: int = 0  # before this one
    days_since: int = 0  # the last of them
    expected: int | None = None  # out of 100, if any was rated
    in_thumbs: bool = False  # `expected` is a share of thumbs up, and no score
    asks: str = ""  # an earlier card that nobody rated
    needed: tuple[str, ...] = ()  # the chat's rules that ruled out some place
    avoided: tuple[str, ...] = ()
    insisted: bool = False  # someone chose it though a rule was in the way
    passed_over: str = ""  # a place that was drawn too, but is not checked for someone's diet


class Ate(Lunch, frozen=True, tag="ate"):
    """The team chose the place."""

    told_later: bool = False
    new: bool = False  # it added the place
    imported: bool = False  # it has no card in the chat, and is a visit all the same


class Drink(Undoable, frozen=True):
    card: str
    day: dt.date
    recipe: str
    mix: dict[str, float]  # every ingredient, at the recipe's own size
    units: dict[str, str]
    scale: float  # how many times that size the card shows
    strength: int | None  # per cent alcohol, if it has any
    people: int = 1  # a batch is that many glasses
    guide: bool = False  # it is its recipe's first, and explains the scores


class Suggested(Drink, frozen=True, tag="suggested"):
    reason: str = "first"
    expected: tuple[int, int, int] | None = None  # the mean, between the ends of its 90% interval
    settled: bool = False
    flat: bool = False  # the mixes taste about the same
    changes: tuple[Wish, ...] = ()  # from the last one tasted
    granted: tuple[Wish, ...] = ()  # those that people had asked for
    beyond: tuple[Wish, ...] = ()  # what they asked for, and the recipe does not allow
    rounded: bool = False  # its card shows the amounts to the marks of a jigger
    progress: int | None = None  # per cent of the way to a verdict
    cramped: tuple[Wish, ...] = ()  # the ways in which a range could usefully be widened
    divided: bool = False  # the tasters pull opposite ways


class Poured(Drink, frozen=True, tag="poured"):
    pass


class Board(Undoable, frozen=True):
    """A message that changes as people press its buttons, and is not rated itself."""

    card: str
    day: dt.date


class Ballot(Board, frozen=True, tag="ballot"):
    places: tuple[str, ...]
    lunches: int  # of that day, before it; any later one ends it


class RollCall(Board, frozen=True, tag="roll_call"):
    pass


class Tour(Board, frozen=True, tag="tour"):
    places: tuple[str, ...]


class Offer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A place on the map."""

    name: str
    details: Details
    link: str = ""
    tags: tuple[str, ...] = ()


class Nearby(Board, frozen=True, tag="nearby"):
    minutes: int
    offers: tuple[Offer, ...]  # the nearest first
    matches: dict[str, Offer]  # by the team's own place that has its name, and no position


class Paged(Fact, frozen=True, tag="paged"):
    card: str
    page: int


class Voted(Undoable, frozen=True, tag="voted"):
    card: str
    rater: Owner
    place: str


class Struck(Fact, frozen=True, tag="struck"):
    """The places of a ballot that a rule now excludes."""

    card: str
    places: tuple[str, ...]


class Flagged(Fact, frozen=True, tag="flagged"):
    """What a pick's card warns of now."""

    card: str
    why: Why | None = None  # the chat's rule or the closure that has since excluded its place
    tags: tuple[str, ...] = ()
    unchecked: bool = False  # for the diet of someone who is in


class Confirmed(Undoable, frozen=True, tag="confirmed"):
    """Someone reported a meal or a glass that had its card already, or took a board's offer."""

    card: str
    imported: bool = False  # a sheet lists it, which keeps the card but does not change it


class Replaced(Undoable, frozen=True, tag="replaced"):
    card: str
    why: Why
    tags: tuple[str, ...] = ()  # those that its place lacked, or had
    uneaten: bool = False  # so it was no visit, and its ratings are opinions


# Ratings


class Rated(Fact, frozen=True, tag="rated"):
    card: str
    rater: Owner
    source: MessageId  # the button, reply or reaction that gave it
    value: Value | None  # None withdraws what that source gave
    at: int
    sent: float | None = None  # by the platform's clock, if it says
    wishes: tuple[Wish, ...] = ()


class Recalled(Undoable, frozen=True, tag="recalled"):
    """A rating or remark within a change: an import, `ate PLACE 85` or `/highball stronger`."""

    card: str
    rater: Owner
    value: Value | None
    wishes: tuple[Wish, ...] = ()


class Opined(Undoable, frozen=True, tag="opined"):
    """A rating from memory."""

    place: str
    day: dt.date
    rater: Owner
    value: Value


class Salted(Fact, frozen=True, tag="salted"):
    """What the chat adds to the names in a sheet before it hashes them."""

    salt: str


class Departed(Fact, frozen=True, tag="departed"):
    rater: Owner
    gone: bool = True  # or else they have shown that they are a member


class Notified(Fact, frozen=True, tag="notified"):
    """Someone was told something in private, and need not be told again."""

    rater: Owner
    about: Literal["conflict", "unchecked", "rating", "share"]
    subject: str = ""  # the card, the place or the day


class Unrated(Fact, frozen=True, tag="unrated"):
    """Undoes a person's latest `Rated`."""

    rater: Owner


class Forgot(Fact, frozen=True, tag="forgot"):
    """Someone asked to be forgotten. They are named here until every other trace is erased."""

    day: dt.date
    person: Author = ""
    at: float = 0
    traces: tuple[str, ...] = ()


# Deliveries


class Owed(Fact, frozen=True, tag="owed"):
    """A card is to be posted. This also counts its first send, which saves a write."""

    card: str
    at: int
    topic: str = ""
    scheduled: bool = False


class Tried(Fact, frozen=True, tag="tried"):
    """1 before a card is sent again, and -1 after a send that surely did not arrive."""

    card: str
    sends: int
    attempt: str = ""  # names the send, so that it is counted once


class Abandoned(Fact, frozen=True, tag="abandoned"):
    """The platform refused an owed card, or it may be in the chat twice already."""

    card: str


class Posted(Fact, frozen=True, tag="posted"):
    card: str
    message: MessageId
    rank: int | None = None


# The bot's presence in the chat


class Present(Fact, frozen=True, tag="present"):
    active: bool


class Invited(Fact, frozen=True, tag="invited"):
    pass


class Barred(Fact, frozen=True, tag="barred"):
    """The bot's owner shut the chat out, or let it back in."""

    barred: bool


class Renumbered(Fact, frozen=True, tag="renumbered"):
    """The platform gave the chat a new id. The index can be rebuilt from these."""

    to: str


class Relocated(Fact, frozen=True, tag="relocated"):
    """The records so far were made in another chat, so their messages are not in this one."""

    left: str = ""  # that chat's platform
    joined: str = ""  # this one's


class Retimed(Fact, frozen=True, tag="retimed"):
    """The times of posts changed, which never makes an earlier one due."""

    at: int


class CameDue(Fact, frozen=True, tag="came_due"):
    day: dt.date


class Prompted(Fact, frozen=True, tag="prompted"):
    """A scheduled post asked for places."""


class Searched(Fact, frozen=True, tag="searched"):
    """The office's position was sent to a map server."""

    at: int
    server: str  # its host name


class Seen(Fact, frozen=True, tag="seen"):
    """Carries the key of an event that changed nothing, so that a redelivery is known."""


SetupRecord = (
    Configured | Place | Amended | Merged | Ruled | Unruled | Marked | Preferred | Going | Rested
    | Located | Defined | Ranged | Filed | Sized | Meant
)  # fmt: skip
PresenceRecord = (
    Present | Invited | Barred | Renumbered | Retimed | CameDue | Prompted | Forgot | Searched
)
DeliveryRecord = Owed | Tried | Posted | Abandoned
Record = (
    Changed | Undone | SetupRecord | Picked | Ate | Suggested | Poured | Replaced
    | Ballot | RollCall | Tour | Paged | Voted | Struck | Confirmed | Opined | Salted | Departed
    | Nearby | Flagged | Notified | Rated | Recalled | Unrated
    | DeliveryRecord | PresenceRecord | Relocated | Seen
)  # fmt: skip
