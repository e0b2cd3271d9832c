"""A lunch's card, in words."""

from dataclasses import replace

from bot.core.conversation.tally import fallen, latest_change, maker, tally_line, thumbs
from bot.core.conversation.turn import undo_row
from bot.core.lunch.buttons import (
    AnotherPick,
    AteElsewhere,
    ClosedToday,
    HadItLately,
    ImIn,
    More,
    NobodyWent,
    NotAFan,
    StartVote,
    TooDear,
    TooFar,
)
from bot.core.places.figures import map_link, position_of
from bot.core.places.summaries import headline
from bot.core.rules.filters import Filter
from bot.core.saying.language import N_, _, ngettext
from bot.core.saying.messages import Button, Buttons, Message
from bot.core.saying.screens import in_rows, my_lunch, team_settings
from bot.core.saying.wording import commas, day_name, lines, sentences
from bot.core.state.attendance import going
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Ate, Flagged, Picked

UNSIGNED = "unsuited"  # the deed of replacing a pick that may not suit one's own diet
REASONS = {
    "only_place": N_("The only place on your list."),
    "unrated": N_("No ratings to go on, so worth a try."),
    "favourite": N_("Your favourite so far."),
    "a_favourite": N_("One of your favourites."),
    "uncertain": N_("Still uncertain, so worth a try."),
    "rival": N_("A close rival to your favourite."),
    "favourite_resting": N_("A change, while your favourite has a rest."),
    "another_chance": N_("Not a favourite so far, but it gets another chance."),
    "new": N_("New on the list, so it gets its turn."),
    "voted": N_("The winner of the vote."),
    "chosen": N_("Chosen by hand."),
}
_RULED_OUT = {
    "closed": N_("It is closed today."),
    "hours": N_("By its opening hours, it is not open for lunch today."),
    "far": N_("It no longer fits: it is too far."),
    "dear": N_("It no longer fits: it is over budget."),
    "removed": N_("It has been removed from the list."),
    "untagged": N_("It no longer fits: it is not tagged {tags}."),
    "avoided": N_("It no longer fits: today you avoid {tags}."),
}


def lunch_card(chat: Chat, card: AnyCard) -> Message:
    place = chat.places[card.place]
    if not card.stands:
        return _fallen(chat, card)
    message = _proposal(chat, card) if _is_proposal(card) else _meal(chat, card)
    change = latest_change(chat, card)
    brought_a_rating = any(rated.source == change for rated in card.given)
    is_private = brought_a_rating or (change and chat.changes[change].deed == UNSIGNED)
    return replace(
        message,
        text=lines(
            headline(place, chat.setup.office),
            f"📝 {place.note}" if place.note else "",
            message.text,
        ),
        title=f"🍜 {message.title}",
        link=place.link or map_link(position_of(place)),
        by="" if is_private else maker(chat, change),
    )


def _is_proposal(card: AnyCard) -> bool:
    return isinstance(card.of, Picked) and not card.reported


def _proposal(chat: Chat, card: AnyCard) -> Message:
    pick, name = card.of, chat.places[card.place].name
    assert isinstance(pick, Picked)
    why = lines(
        sentences(_past(pick), _(REASONS[pick.reason])), Filter(pick.needed, pick.avoided).name()
    )
    if card.overlooked:
        title = _("Lunch on {day}: {place}", day=day_name(card.day), place=name)
        text = lines(why, tally_line(card) or _("Nobody has rated it. How was it?"))
        return Message(text, title, buttons=(thumbs(card), (_nobody_went(card), _elsewhere(card))))
    prompt = _("After you eat, tap a thumb or reply 0-100.")
    is_unfolded = bool(chat.pages.get(card.id))
    row = (
        Button(_("I'm in"), ImIn(card.id)),
        Button(_("Another"), AnotherPick(card.id)),
        Button(_("Less") if is_unfolded else _("More"), More(card.id)),
    )
    return Message(
        lines(why, _caution(chat.flags.get(card.id)), tally_line(card) or prompt),
        _("Lunch today: {place}", place=name),
        buttons=(thumbs(card), row, *(more_buttons(chat, card) if is_unfolded else ())),
        going=tuple(going(chat, card.day)),
    )


def _caution(flagged: Flagged | None) -> str:
    if flagged and flagged.why:
        return "⚠️ " + _(_RULED_OUT[flagged.why], tags=commas(flagged.tags))
    return "⚠️ " + _("Not checked for everyone's diet.") if flagged and flagged.unchecked else ""


def more_buttons(chat: Chat, card: AnyCard) -> Buttons:
    return (
        (Button(_("Closed today"), ClosedToday(card.id)), _elsewhere(card)),
        (_nobody_went(card), Button(_("Vote"), StartVote())),
        (my_lunch(), team_settings()),
        *_undo_rows(latest_change(chat, card)),
    )


def _meal(chat: Chat, card: AnyCard) -> Message:
    lunch, name = card.of, chat.places[card.place].name
    title = _("We ate at: {place}", place=name)
    if card.overlooked or (isinstance(lunch, Ate) and lunch.told_later):
        title = _("On {day} we ate at: {place}", day=day_name(card.day), place=name)
    text = tally_line(card) or _("How was it? Tap a thumb or reply 0-100.")
    if isinstance(lunch, Ate) and lunch.new:
        text = lines(_("A new place: it is on the list now."), text)
    rows = (thumbs(card), (_elsewhere(card),), *_undo_rows(latest_change(chat, card)))
    return Message(text, title, buttons=rows)


def _fallen(chat: Chat, card: AnyCard) -> Message:
    """A pick that someone passed over offers reasons, and the way back."""
    message = fallen(chat, card, f"🍜 {chat.places[card.place].name}")
    replaced = None if card.withdrawn else card.replaced
    if replaced is None or replaced.why not in ("another", "closed"):
        return message
    reasons = (
        Button(_("Too far"), TooFar(card.id)),
        Button(_("Too pricey"), TooDear(card.id)),
        Button(_("Had it lately"), HadItLately(card.id)),
        Button(_("Not a fan"), NotAFan(card.id)),
    )
    rows = in_rows(reasons, 2) if replaced.why == "another" else ()
    undo = _undo_rows("" if replaced.change in chat.undone else replaced.change)
    return replace(message, buttons=(*message.buttons, *rows, *undo))


def _elsewhere(card: AnyCard) -> Button:
    return Button(_("Ate elsewhere"), AteElsewhere(card.id))


def _nobody_went(card: AnyCard) -> Button:
    return Button(_("Nobody went"), NobodyWent(card.id))


def _undo_rows(change: str) -> Buttons:
    return (undo_row(change),) if change else ()


def _past(pick: Picked) -> str:
    if not pick.visits:
        return ""
    when = ngettext("{n} day ago", "{n} days ago", pick.days_since)
    if pick.days_since < 2:
        when = _("yesterday") if pick.days_since == 1 else _("today")
    if pick.expected is None:
        n = pick.visits
        return ngettext(
            "{n} visit; last time {when}.", "{n} visits; last time {when}.", n, when=when
        )
    score = f"{pick.expected}% 👍" if pick.in_thumbs else _("{score}/100", score=pick.expected)
    return ngettext(
        "About {score} from {n} visit; last time {when}.",
        "About {score} from {n} visits; last time {when}.",
        pick.visits,
        score=score,
        when=when,
    )
