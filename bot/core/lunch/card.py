"""A lunch's card, in words."""

from bot.core.conversation.tally import fallen, maker, tally_line, thumbs
from bot.core.conversation.turn import undo_row
from bot.core.lunch.buttons import AnotherPick, AteElsewhere, ClosedToday, NobodyWent
from bot.core.rules.filters import Filter
from bot.core.saying.language import N_, _, ngettext
from bot.core.saying.messages import Button, Message
from bot.core.saying.wording import day_name, lines, sentences
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Ate, Picked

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
}


def lunch_card(chat: Chat, card: AnyCard) -> Message:
    place, lunch = chat.places[card.place], card.of
    if not card.stands:
        return fallen(chat, card, f"🍜 {place.name}")
    elsewhere = Button(_("Ate elsewhere"), AteElsewhere(card.id))
    if isinstance(lunch, Picked) and not card.reported:
        title = _("Lunch today: {place}", place=place.name)
        prompt = _("After you eat, tap a thumb or reply 0-100.")
        if card.overlooked:
            title = _("Lunch on {day}: {place}", day=day_name(card.day), place=place.name)
            prompt = _("Nobody has rated it. How was it?")
        why = sentences(_past(lunch), _(REASONS[lunch.reason]))
        text = lines(why, Filter(lunch.needed, lunch.avoided).name(), tally_line(card) or prompt)
        another = Button(_("Another"), AnotherPick(card.id))
        closed = Button(_("Closed today"), ClosedToday(card.id))
        rows = [thumbs(card), (another, closed, elsewhere)]
        if card.overlooked:
            rows[1] = (Button(_("Nobody went"), NobodyWent(card.id)), elsewhere)
    else:
        title = _("We ate at: {place}", place=place.name)
        if card.overlooked or (isinstance(lunch, Ate) and lunch.told_later):
            title = _("On {day} we ate at: {place}", day=day_name(card.day), place=place.name)
        text = tally_line(card) or _("How was it? Tap a thumb or reply 0-100.")
        if isinstance(lunch, Ate) and lunch.new:
            text = lines(_("A new place: it is on the list now."), text)
        rows = [thumbs(card), (elsewhere,)]
    if change := _latest_change(chat, card):
        rows.append(undo_row(change))
    brought_a_rating = any(rated.source == change for rated in card.given)  # which is private
    return Message(
        lines(f"📝 {place.note}" if place.note else "", text),
        f"🍜 {title}",
        place.link,
        tuple(rows),
        by="" if brought_a_rating else maker(chat, change),
    )


def _latest_change(chat: Chat, card: AnyCard) -> str:
    """The one that made the card what it is, unless that has been undone."""
    changes = [card.of.change, *(each.change for each in card.confirmations if not each.imported)]
    return next((id for id in reversed(changes) if id and id not in chat.undone), "")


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
