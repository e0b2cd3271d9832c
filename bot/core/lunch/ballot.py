"""`/lunch vote`: a few places, of which the team chooses one."""

from datetime import date

from bot.core.conversation.tally import maker, saved
from bot.core.conversation.turn import Turn, dead_button, undo_row
from bot.core.lunch.buttons import Go, StartVote, VoteFor
from bot.core.lunch.choosing import Chooser, why_not
from bot.core.lunch.picks import drop
from bot.core.places.finding import find_all
from bot.core.reading.grammar import is_unspaced
from bot.core.reading.names import plain
from bot.core.reading.tags import OR
from bot.core.rules.filters import Day
from bot.core.saying.language import _, ngettext
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.wording import lines
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Ballot, Voted

CANDIDATES, MOST_NAMED = 3, 8


def open_ballot(chat: Chat, day: date) -> AnyCard | None:
    return next((card for card in chat.boards_on(day) if is_open(chat, card)), None)


def is_open(chat: Chat, card: AnyCard) -> bool:
    if not isinstance(card.of, Ballot) or card.withdrawn or not candidates(chat, card):
        return False
    return all(lunch.withdrawn for lunch in chat.lunches_on(card.day)[card.of.lunches :])


def candidates(chat: Chat, card: AnyCard) -> list[str]:
    """Less those that the gate has struck off."""
    assert isinstance(card.of, Ballot)
    return [id for id in card.of.places if id not in chat.struck.get(card.id, ())]


def vote(turn: Turn, text: str = "") -> None:
    """`[PLACE, PLACE]`."""
    chat = turn.chat
    if (card := open_ballot(chat, turn.today)) and not text:
        turn.show(card)
        return
    if card:
        raise Refusal(_("A vote is under way. End it first, with Go or Undo."))
    places = _named(turn, text) if text else _drawn(turn)
    turn.begin("ballot")
    turn.deal(Ballot(turn.new_id(chat.cards), turn.today, places, len(chat.lunches_on(turn.today))))


def _drawn(turn: Turn) -> tuple[str, ...]:
    chooser = Chooser(turn)
    if len(chooser.possible) == 1:
        name = turn.chat.places[chooser.possible[0]].name
        raise Refusal(_("{place} is the only place that fits today.", place=name))
    return tuple(chooser.several(CANDIDATES))


def _named(turn: Turn, text: str) -> tuple[str, ...]:
    places, day = find_all(turn.chat, _as_a_list(turn.chat, text)), Day.of(turn.chat, turn.today)
    if not 2 <= len(places) <= MOST_NAMED:
        raise Refusal(_("Name 2 to {most} places: /lunch vote Soba, Curry", most=MOST_NAMED))
    for place in places:
        if obstacle := day.obstacle(place):
            raise Refusal(why_not(place, obstacle), ((Button(_("Vote"), StartVote()),),))
    return tuple(place.id for place in places)


def _as_a_list(chat: Chat, text: str) -> str:
    """`A or B`, unless the word is part of some place's name."""
    names = f" {' '.join(plain(place.name) for place in chat.listed)} "
    for word in OR:
        if (separator := word if is_unspaced(word) else f" {word} ") not in names:
            text = text.replace(separator, ", ")
    return text


def press(turn: Turn, button: VoteFor) -> None:
    card, place = turn.card(button, Ballot), button.place
    _check_open(turn, card)
    if place not in candidates(turn.chat, card):
        raise dead_button()
    turn.begin("vote")
    turn.record(Voted(card.id, turn.person, place))
    turn.stale.append(card)
    saved(turn, _name(turn.chat, place))


def go(turn: Turn, button: Go) -> None:
    card = turn.card(button, Ballot)
    _check_open(turn, card)
    chooser = Chooser(turn)
    turn.begin("go")
    decide(turn, card, chooser)


def _check_open(turn: Turn, card: AnyCard) -> None:
    if card is not open_ballot(turn.chat, turn.today):
        raise Refusal(_("That vote is over."))


def decide(turn: Turn, card: AnyCard, chooser: Chooser) -> None:
    """The leader of those that still fit. A tie goes to the one that was drawn first."""
    assert isinstance(card.of, Ballot)
    chat, votes = turn.chat, turn.chat.votes(card.id)
    fitting = [id for id in card.of.places if chat.merged_into(id) in chooser.possible]
    if earlier := chat.lunch_on(turn.today):
        drop(turn, earlier, "voted")
    if fitting:
        leader = max(fitting, key=lambda id: votes[id])
        turn.deal(chooser.describe(chat.merged_into(leader), "voted" if votes[leader] else ""))
    else:
        turn.deal(chooser.pick())


def board(chat: Chat, card: AnyCard) -> Message:
    votes, title = chat.votes(card.id), "🗳 " + _("Where shall we eat?")
    names = {id: _name(chat, id) for id in candidates(chat, card)}
    tally = [
        ngettext("{place}: {n} vote", "{place}: {n} votes", votes[id], place=name)
        for id, name in names.items()
    ]
    if not is_open(chat, card):
        return Message(lines(*tally, _("That vote is over.")), title)
    rows = [(Button(name, VoteFor(card.id, id)),) for id, name in names.items()]
    last = (Button(_("Go"), Go(card.id)), *undo_row(card.of.change))
    text = lines(_("Tap your choice. Go takes the leader."), *tally)
    return Message(text, title, buttons=(*rows, last), by=maker(chat, card.of.change))


def _name(chat: Chat, place: str) -> str:
    return chat.places[chat.merged_into(place)].name
