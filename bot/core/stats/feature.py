"""What `/stats` brings to the conversation."""

from bot.core.conversation import screens, topics
from bot.core.conversation.features import (
    TOP,
    Command,
    Feature,
    Help,
    Intent,
    OnScreen,
    Reach,
)
from bot.core.conversation.turn import Turn
from bot.core.highball import command as highball
from bot.core.highball import stats as mixes
from bot.core.reading.grammar import ME
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.language import N_
from bot.core.saying.screens import MyFavourites
from bot.core.stats import places


def _stats(turn: Turn, text: str) -> None:
    only_drinks = not turn.chat.listed and turn.chat.drinks
    if plain(text) in highball.WORDS or (only_drinks and not text):
        mixes.stats(turn)
    elif plain(text) in ME and only_drinks:
        mixes.best(turn, text)
    elif plain(text) in ME:
        screens.show(turn, MyFavourites())
    else:
        places.stats(turn, text)


STATS = Feature(
    commands=[
        Command(Words("command.stats"), _stats, under=(TOP, "lunch"), reads=True, heavy=True)
    ],
    intents=[Intent("stats", "/stats", N_("Show the favourites so far?"), reach=Reach.BOT)],
    screens=[OnScreen(MyFavourites, places.own_favourites)],
    help=[Help(topics.ME, N_("/stats me: your own favourites"))],
)
