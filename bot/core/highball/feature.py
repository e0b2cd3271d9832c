"""What drinks bring to the conversation."""

from bot.core import limits
from bot.core.conversation import topics
from bot.core.conversation.commands import bare
from bot.core.conversation.features import (
    TOP,
    Command,
    Deed,
    Drawing,
    Feature,
    Help,
    OnPress,
    now,
)
from bot.core.highball import (
    book,
    buttons,
    command,
    mixes,
    model,
    poured,
    remarks,
    sheet,
    stats,
    tuning,
)
from bot.core.highball.card import drink_card
from bot.core.reading.locales import Words
from bot.core.saying.language import N_
from bot.core.state.records import Drink

UNDER = ("highball",)

HIGHBALL = Feature(
    commands=[
        Command(command.WORDS, command.highball, under=(TOP,), longest=limits.RECIPE),
        Command(Words("command.another"), mixes.another, under=UNDER),
        Command(Words("command.best"), stats.best, under=UNDER, reads=True),
        Command(Words("command.history"), bare(stats.history), under=UNDER, reads=True),
        Command(Words("command.stats"), bare(stats.stats), under=UNDER, reads=True, heavy=True),
        Command(Words("command.poured"), poured.poured, under=UNDER),
        Command(Words("command.recipe"), book.recipe, under=UNDER, longest=limits.RECIPE),
        Command(Words("command.model"), model.choose, under=UNDER),
    ],
    buttons=[
        OnPress(buttons.AnotherMix, mixes.press_another),
        OnPress(buttons.WishFor, remarks.press, rates=True),
        OnPress(buttons.Widen, mixes.press_widen),
        OnPress(buttons.Tune, tuning.press),
    ],
    cards=[Drawing(Drink, drink_card)],
    help=[
        Help(
            topics.DRINKS,
            N_("""\
/highball: the next mix to taste. Reply with 0-100, a thumb, or words: 70, too sweet

After /highball:
• stronger · weaker · more lemon · less lemon · another
• 300, 12oz or taster: your glass · for 4: a batch
• poured cola 40 lemon 3: what you really poured
• best · best me · history · stats · undo
• recipe: list, switch, change a range or choose what is tuned
• recipe, and a recipe pasted as it is printed
• recipe sour: 2 oz bourbon, 3/4 oz lemon, 1/2 oz syrup
• recipe remove sour · recipe rename A -> B"""),
        )
    ],
    deeds=[
        Deed("skip", N_("asking for another mix")),
        Deed("poured", N_("the glass that was poured")),
        Deed("glass", N_("changing the size of the glass")),
        Deed("remark", N_("the remark, and the mix that followed it"), rates=True),
        Deed("meaning", N_("what a taste means in this recipe")),
        Deed("recipe", N_("changing the recipe"), afterwards=now(sheet.describe)),
        Deed("mix_model", N_("changing the model"), afterwards=now(model.describe)),
    ],
)
