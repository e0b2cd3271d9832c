"""What the office and the map bring to the conversation."""

from bot.core.conversation import events, topics
from bot.core.conversation.features import (
    Command,
    Deed,
    Drawing,
    Feature,
    Help,
    Intent,
    OnEvent,
    OnPress,
    Reach,
    now,
)
from bot.core.nearby import board, command, office, searching
from bot.core.reading.locales import Words
from bot.core.saying.buttons import FindNearby
from bot.core.saying.language import N_
from bot.core.state.records import Nearby

NEARBY = Feature(
    commands=[
        Command(Words("command.office"), office.command, longest=2_000, forwards=True),
        Command(Words("command.nearby"), command.nearby, forwards=True),
    ],
    intents=[
        Intent(
            "office", "/lunch office {spot}", N_("Set your office's position?"), reach=Reach.BOT
        ),
        Intent("nearby", "/lunch nearby {walk}", N_("Look for places nearby?"), reach=Reach.BOT),
    ],
    buttons=[
        OnPress(FindNearby, command.press),
        OnPress(office.MoveOffice, lambda turn, _button: office.ask(turn), reads=True),
        OnPress(board.AddOne, board.add_one),
        OnPress(board.AddPage, board.add_page),
        OnPress(board.FillIn, board.fill_in),
    ],
    events=[OnEvent(events.MapAnswered, searching.answered)],
    cards=[Drawing(Nearby, board.draw)],
    help=[
        Help(
            topics.PLACES,
            N_("""\
• office 35.681,139.767: or a map link
• nearby, or nearby 5 min: add places from the map"""),
        )
    ],
    deeds=[
        Deed("office", N_("setting the office"), afterwards=now(office.describe)),
        Deed("fill", N_("filling in {names} from the map")),
    ],
)
