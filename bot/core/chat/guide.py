"""The help: one screen with what most people need, and one for each topic."""

from bot.core.conversation.turn import Turn
from bot.core.reading.grammar import unread
from bot.core.reading.names import plain
from bot.core.saying.language import N_, Words, _

FIRST = N_("""\
Rate a card with 👍, 👎 or a reply of 0-100.

/lunch: today's pick
/lunch add Soba, Curry: add places
/lunch ate Soba: we went elsewhere
/lunch me avoid pork: a rule of your own
/lunch undo: take back your last action
/stats: the favourites so far
/highball: find your best drink mix

More: /lunch help TOPIC
today · places · rules · me · settings · drinks""")
DRINKS = N_("""\
/highball: the next mix to taste. Reply with 0-100, a thumb, or words: 70, too sweet

After /highball:
• stronger · weaker · more lemon · less lemon · another
• 300, 12oz or taster: your glass · for 4: a batch
• poured cola 40 lemon 3: what you really poured
• best · best me · history · stats · undo
• recipe: list, switch or change a range
• recipe sour: 2 oz bourbon, 3/4 oz lemon, 1/2 oz syrup
• recipe remove sour · recipe rename A -> B · model""")
TOPICS = {
    Words("help topic", "today"): N_("""\
After /lunch:
• another, or another near: a new pick
• vote: choose among three
• who: a roll call
• ate Soba yesterday 85: where you really went
• skip: nobody went
• history: the latest lunches"""),
    Words("help topic", "places"): N_("""\
After /lunch:
• add Soba, Curry: or paste a list, or send a file
• places, or places vegan
• tour, or rate Soba 90: rate them from memory
• tag Soba vegan cheap · untag Soba cheap
• note Soba cash only
• closed Soba mon, 2 weeks or never
• remove Soba · rename Soba -> Aoba
• export"""),
    Words("help topic", "rules"): N_("""\
After /lunch:
• need vegan: only places with that tag
• avoid pork: never places with it
• need none · avoid none
• variety 3: no repeat within 3 lunches
A rule can end with when it holds: today, tue thu, 2 weeks, until 18 Jan."""),
    Words("help topic", "me"): N_("""\
Your own rules hold whenever you are in, and I never say whose they are. After /lunch:
• me avoid pork · me need vegan · me avoid none
• me days tue thu · me out 2 weeks · me in
• me: your settings
• forget me: erase all that is yours
/stats me: your own favourites"""),
    Words("help topic", "settings, schedule"): N_("""\
After /lunch:
• settings: all that is in force
• schedule 11:30 mon-fri Tokyo
• holidays Japan · holidays off
• pause next week · resume
• language ja · model"""),
    Words("help topic", "drinks, highball"): DRINKS,
}


def show(turn: Turn, text: str) -> None:
    if not text:
        turn.aside(_(FIRST))
    elif topic := next((page for words, page in TOPICS.items() if plain(text) in words), None):
        turn.aside(_(topic))
    else:
        turn.aside(_about_a_command(text))


def _about_a_command(text: str) -> str:
    """`help vote` gives the topic that has that command."""
    for page in map(_, TOPICS.values()):
        if any(f"{mark} {plain(text)}" in page for mark in "•·"):
            return page
    raise unread(text, _("See /lunch help"))


def drinks(turn: Turn) -> None:
    turn.aside(_(DRINKS))
