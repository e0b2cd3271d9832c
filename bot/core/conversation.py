"""Routes each event to the part of the conversation that answers it."""

from collections.abc import Callable, Mapping
from functools import partial

from bot.core import (
    detours,
    events,
    export,
    highball,
    limits,
    lists,
    lunch,
    models,
    places,
    poured,
    recipe_book,
    rules,
    schedule,
    stats,
    votes,
)
from bot.core.messages import Refusal
from bot.core.names import first_word, plain, suggest
from bot.core.turn import Turn
from bot.core.wording import lines, shorten

Command = Callable[[Turn, str], None]

MENU = {
    "lunch": "Today's pick",
    "highball": "The next drink to mix",
    "stats": "What the bot has learned",
    "help": "Every command",
}
HELP = """\
Rate a card with 👍, 👎 or a reply of 0-100.

/lunch: today's pick. After /lunch:
• another · ate PLACE
• add A, B · places · remove A · rename A -> B
• closed A mon tue (or never)
• tag A vegan · untag A vegan · need vegan (or none)
• variety 3: no repeat within 3 lunches
• schedule 11:30 mon-fri Asia/Tokyo
• holidays JP (or off) · pause until DATE · resume
• model · export · forget me

/highball: the next mix. After /highball:
• 300 (ml in your glass) · another · best
• poured cola 40 lemon 3
• recipe · model

/stats · /stats PLACE · /stats highball"""


def respond(turn: Turn, zone: str) -> None:
    """Work out what an event changes and what to answer. `zone` is for a new chat."""
    try:
        match event := turn.event:
            case events.Said() if command := read_command(event):
                if not event.edited:
                    _join(turn, zone)
                    _run(turn, *command)
            case events.Said():
                votes.reply(turn, event)
                lost = event.addressed or (event.private and not turn.chat.places)
                if lost and not turn.heard and not event.edited:
                    _join(turn, zone)
                    turn.aside("See what I can do: /lunch help" if turn.chat.places else places.ASK)
            case events.Pressed():
                _press(turn, *event.data.split("|")[:5])
            case events.Reacted():
                votes.react(turn, event)
            case events.Reread():
                votes.catch_up(turn, event)
            case events.Uploaded():
                _join(turn, zone)
                lists.check_size(event.size)
                places.add_all(turn, lists.read_file(event.data))
            case events.Joined():
                _welcome(turn, event, zone)
            case events.Left() if turn.chat.settings.active and event.at.chat == turn.chat.id:
                turn.configure(active=False)
            case events.Tick() if turn.chat.settings.active:
                lunch.scheduled(turn)
    except Refusal as refusal:
        text = str(refusal)
        turn.aside(text[0].upper() + text[1:])


def read_command(said: events.Said) -> tuple[str, str] | None:
    word, rest = first_word(said.text)
    if word.startswith("/"):
        known = word[1:] in (*MENU, "start")
        return (word[1:], rest) if known or said.private or said.addressed else None
    if word in MENU and (said.addressed or (said.private and not rest)):
        return word, rest
    return ("lunch", said.text) if said.addressed and word in LUNCH else None


def wants_import(said: events.Said, *, attached: bool) -> bool:
    """Whether a file that comes with a message, or that it replies to, is a list for us.

    Teams share files all day, so in a group it must be meant for the bot.
    """
    if command := read_command(said):
        return command[0] == "lunch" and plain(command[1]) in ("add", "import")
    return attached and not said.edited and (said.private or said.addressed)


def _join(turn: Turn, zone: str) -> None:
    turn.heard = True
    if not turn.chat.size:
        turn.configure(zone=zone, topic=turn.event.at.topic)
    if not turn.chat.settings.active:
        turn.configure(active=True, since=turn.stamp)


def _welcome(turn: Turn, joined: events.Joined, zone: str) -> None:
    greet = joined.private or not turn.chat.settings.active
    _join(turn, zone)
    if joined.invited and not turn.chat.settings.invited:
        turn.configure(invited=True)
    if greet:
        _start(turn, "")


def _start(turn: Turn, _: str) -> None:
    turn.say(
        lines(
            "I pick where you eat, and learn from your 👍, 👎 and scores.",
            "For a pick now: /lunch" if turn.chat.listed else places.ASK,
            schedule.introduction(turn),
            "Everything else: /lunch help",
        )
    )


def _help(turn: Turn, _: str) -> None:
    turn.aside(HELP)


def _lunch(turn: Turn, text: str) -> None:
    if text:
        _dispatch(turn, LUNCH, "/lunch ", *first_word(text))
    else:
        lunch.today(turn)


def _highball(turn: Turn, text: str) -> None:
    if text and not highball.is_glass(text):
        _dispatch(turn, HIGHBALL, "/highball ", *first_word(text))
    else:
        highball.next_mix(turn, text)


def _run(turn: Turn, word: str, rest: str) -> None:
    if len(rest) > limits.COMMAND and LUNCH.get(first_word(rest)[0]) is not places.add:
        raise Refusal(f"That is too long: a command can have {limits.COMMAND:,} characters.")
    _dispatch(turn, COMMANDS, "/", word, rest)


def _dispatch(
    turn: Turn, commands: Mapping[str, Command], prefix: str, word: str, rest: str
) -> None:
    if word not in commands:
        hint = suggest(word[:50], commands).replace("mean ", f"mean {prefix}") or " See /lunch help"
        raise Refusal(f"I don't know {prefix}{shorten(word)}.{hint}")
    commands[word](turn, rest)


def _press(turn: Turn, verb: str, card: str = "", *details: str) -> None:
    turn.heard = True
    action, arguments = BUTTONS.get(verb, (None, 0))
    if action is None or len(details) != arguments or card not in turn.chat.cards:
        raise Refusal("That button no longer works.")
    action(turn, turn.chat.cards[card], *details)


COMMANDS: dict[str, Command] = {
    "lunch": _lunch,
    "highball": _highball,
    "stats": stats.stats,
    "help": _help,
    "start": _start,
}
LUNCH: dict[str, Command] = {
    "another": lunch.another,
    "ate": detours.ate,
    "variety": rules.variety,
    "add": places.add,
    "import": places.add,
    "places": places.show,
    "list": places.show,
    "remove": places.remove,
    "rename": places.rename,
    "closed": rules.closed,
    "tag": rules.tag,
    "untag": rules.untag,
    "need": rules.need,
    "schedule": schedule.schedule,
    "holidays": schedule.holidays,
    "pause": schedule.pause,
    "resume": schedule.resume,
    "model": models.choose_picker,
    "export": export.export,
    "forget": export.forget,
    "stats": stats.stats,
    "help": _help,
}
HIGHBALL: dict[str, Command] = {
    "another": highball.another,
    "best": highball.best,
    "poured": poured.poured,
    "recipe": recipe_book.recipe,
    "recipes": recipe_book.recipe,
    "model": models.choose_mixer,
    "help": _help,
}
# Each verb's action, and how many details follow the card in its data.
BUTTONS: dict[str, tuple[Callable[..., None], int]] = {
    "up": (partial(votes.thumb, up=True), 0),
    "down": (partial(votes.thumb, up=False), 0),
    "is": (votes.clarify, 3),
    "another": (lunch.press_another, 0),
    "shut": (lunch.press_closed, 0),
    "elsewhere": (detours.offer_places, 0),
    "ate": (detours.press_ate, 1),
    "skip": (highball.press_another, 0),
}
