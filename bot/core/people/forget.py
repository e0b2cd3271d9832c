"""A person's right to erase their part. The request is stored first, so a kill can't halve it."""

from bot.core.conversation.effects import FollowUp
from bot.core.conversation.events import Erased, Forgetting
from bot.core.conversation.turn import Turn
from bot.core.reading.grammar import ME
from bot.core.reading.names import plain
from bot.core.saying.language import _, ngettext
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import sentences
from bot.core.state.card import REREAD
from bot.core.state.records import Forgot

REDRAWN = 3  # of the cards that they rated, the latest


def forget(turn: Turn, text: str) -> None:
    if plain(text) not in ME:
        raise Refusal(
            _("To erase all your ratings and rules in this chat for good: /lunch forget me")
        )
    erase(turn)


def erase(turn: Turn) -> None:
    cards = turn.chat.rated_by(turn.person)
    rated = [card for card in cards if turn.person in card.standing()]
    opinions = sum(opinion.rater == turn.person for opinion in turn.chat.opinions())
    total = opinions + sum(not card.uneaten for card in rated)
    named_on = set(turn.chat.setup.person(turn.person).going)
    turn.questions.pop(turn.person, None)
    traces = tuple(card.trace(turn.person) for card in turn.chat.recent(REREAD))
    turn.record(Forgot(turn.today, turn.person, turn.sent.timestamp(), traces))
    turn.stale += [*cards[-REDRAWN:], *turn.chat.boards_on(turn.today)]
    turn.stale += [card for card in turn.chat.lunches[-REDRAWN:] if card.day in named_on]
    erasure = Erased(at=turn.event.at, key=f"erasure {turn.new_id(())}", ratings=total, member=True)
    turn.effects.append(FollowUp(erasure))


def on_behalf(turn: Turn, _event: Forgetting) -> None:
    erase(turn)


def erased(turn: Turn, event: Erased) -> None:
    if turn.host.keeps_versions:
        done = ngettext(
            "{n} rating of yours no longer counts.",
            "{n} ratings of yours no longer count.",
            event.ratings,
        )
        why = _("My storage keeps old versions, which I can't erase. Ask my owner to delete them.")
        turn.aside(sentences(done, why))
        return
    turn.aside(
        ngettext(
            "Erased {n} rating of yours from disk.",
            "Erased {n} ratings of yours from disk.",
            event.ratings,
        )
    )
