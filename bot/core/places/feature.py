"""What the list of places brings to the conversation."""

from bot.core.conversation import topics
from bot.core.conversation.commands import bare
from bot.core.conversation.features import (
    Command,
    Deed,
    Drawing,
    Feature,
    Help,
    Intent,
    OnPress,
    OnScreen,
    Reach,
)
from bot.core.places import closures, editing, export, importing, opinions, screen, walk_and_price
from bot.core.reading.locales import Words
from bot.core.saying.buttons import TurnTo
from bot.core.saying.language import N_
from bot.core.saying.screens import OnePlace, TeamPlaces
from bot.core.state.records import Tour

PLACES = Feature(
    commands=[
        Command(Words("command.add"), importing.add, literal=True, takes_list=True),
        Command(Words("command.places"), editing.show, reads=True),
        Command(Words("command.remove"), editing.remove),
        Command(Words("command.rename"), editing.rename, literal=True),
        Command(Words("command.closed"), closures.closed),
        Command(Words("command.open"), closures.open_on),
        Command(Words("command.hours"), closures.hours, forwards=True),
        Command(Words("command.tag"), editing.tag),
        Command(Words("command.untag"), editing.untag),
        Command(Words("command.note"), editing.note, literal=True),
        Command(Words("command.walk"), walk_and_price.walk, forwards=True),
        Command(Words("command.price"), walk_and_price.price, forwards=True),
        Command(Words("command.rate"), opinions.rate, forwards=True),
        Command(Words("command.tour"), bare(opinions.tour)),
        Command(Words("command.export"), bare(export.export), reads=True, heavy=True),
    ],
    intents=[
        Intent("add", "/lunch add {name}", N_("Add “{name}” to the places?")),
        Intent("remove", "/lunch remove {place}", N_("Stop picking {place}?")),
        Intent("tag", "/lunch tag {place} {tag}", N_("Tag {place} as {tag}?")),
        Intent("walk", "/lunch walk {place} {walk}", N_("Set the walk to {place}?")),
        Intent("price", "/lunch price {place} {price}", N_("Set the price of {place}?")),
        Intent("open", "/lunch open {place} {weekdays}", N_("Mark {place} as open?")),
        Intent("places", "/lunch places", N_("Show the places?"), reach=Reach.BOT),
    ],
    buttons=[
        OnPress(opinions.StartTour, opinions.press_tour),
        OnPress(opinions.Opine, opinions.press_thumb, rates=True),
        OnPress(TurnTo, opinions.turn_to),
        OnPress(screen.Retag, screen.press_tag),
        OnPress(screen.CloseOn, screen.press_day),
        OnPress(screen.Remove, screen.press_remove),
        OnPress(walk_and_price.SetFigure, walk_and_price.press),
    ],
    screens=[
        OnScreen(TeamPlaces, screen.draw_all),
        OnScreen(OnePlace, screen.draw_one),
        OnScreen(walk_and_price.WalkAndPrice, walk_and_price.draw),
    ],
    cards=[Drawing(Tour, opinions.tour_board)],
    help=[
        Help(
            topics.PLACES,
            N_("""\
After /lunch:
• add Soba, Curry: or paste a list, or send a file
• places, or places vegan
• tour, or rate Soba 90: rate them from memory
• tag Soba vegan cheap · untag Soba cheap
• walk Soba 10 · price Soba 12
• note Soba cash only
• closed Soba mon, 2 weeks or never
• open Soba mon · hours Soba mon-fri 11-15
• remove Soba · rename Soba -> Aoba
• export"""),
        )
    ],
    deeds=[
        Deed("add", N_("adding {names}"), afterwards=editing.still_listed),
        Deed("past", N_("importing past lunches"), afterwards=editing.still_visited),
        Deed("note", N_("changing the note on {names}")),
        Deed("walk", N_("changing the walk to {names}")),
        Deed("price", N_("changing the price of {names}")),
        Deed("remove", N_("removing {names}")),
        Deed("rename", N_("renaming {old} to {new}")),
        Deed("merge", N_("merging {old} into {new}"), afterwards=editing.unmerged),
        Deed("closed", N_("changing when {names} is closed")),
        Deed("tags", N_("changing the tags of {names}"), afterwards=editing.tags_left),
        Deed("opinion", N_("your opinion of {names}"), personal=True),
    ],
)
