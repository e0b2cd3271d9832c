"""What today's lunch brings to the conversation."""

from bot.core.conversation import events, topics
from bot.core.conversation.commands import bare
from bot.core.conversation.features import (
    TOP,
    Command,
    Deed,
    Drawing,
    Feature,
    Help,
    Intent,
    OnEvent,
    OnPress,
    OnScreen,
    Reach,
    now,
)
from bot.core.lunch import (
    ballot,
    buttons,
    closer_or_cheaper,
    detours,
    going,
    history,
    joining,
    model,
    noon,
    notices,
    picks,
)
from bot.core.lunch.card import UNSIGNED, lunch_card
from bot.core.places.editing import still_visited
from bot.core.reading.locales import Words
from bot.core.saying.buttons import PickNow
from bot.core.saying.language import N_
from bot.core.state.records import Ballot, Lunch

LUNCH = Feature(
    commands=[
        Command(Words("command.lunch"), noon.lunch, under=(TOP,)),
        Command(Words("command.another"), closer_or_cheaper.another),
        Command(Words("command.ate"), detours.ate),
        Command(Words("command.vote"), ballot.vote),
        Command(Words("command.go"), going.go),
        Command(Words("command.skip"), picks.skip),
        Command(Words("command.history"), bare(history.history), reads=True),
        Command(Words("command.model"), model.choose),
    ],
    intents=[
        Intent("lunch", "/lunch", N_("Show today's pick?"), reach=Reach.BOT),
        Intent(
            "another",
            "/lunch another {tag}",
            N_("Pick another place?"),
            for_a_drink=Intent("another", "/highball another", N_("Skip this mix?")),
        ),
        Intent("closer", "/lunch another closer", N_("Pick a closer place?")),
        Intent(
            "closer_and_cheaper",
            "/lunch another closer, cheaper",
            N_("Pick a place that is closer and cheaper?"),
        ),
        Intent("cheaper", "/lunch another cheaper", N_("Pick a cheaper place?")),
        Intent(
            "closed",
            "/lunch closed {place} {when}",
            N_("Mark {place} as closed {when}?"),
            then=picks.replace_if_closed,
        ),
        Intent(
            "closed_weekly",
            "/lunch closed {place} {when}",
            N_("Mark {place} as closed {when}?"),
            then=picks.replace_if_closed,
            weekly=True,
        ),
        Intent("ate", "/lunch ate {place} {day}", N_("Record lunch at {place}?")),
        Intent("ate_anew", "/lunch ate {name} {day}", N_("Record lunch at “{name}”?")),
        Intent("elsewhere", "/lunch ate", N_("Record lunch somewhere else?")),
        Intent("skip", "/lunch skip", N_("Record that nobody went today?")),
        Intent("go", "/lunch go {place}", N_("Make {place} today's lunch?")),
        Intent("vote", "/lunch vote", N_("Start a vote?")),
        Intent("history", "/lunch history", N_("Show the latest lunches?"), reach=Reach.BOT),
    ],
    buttons=[
        OnPress(buttons.AnotherPick, picks.press_another),
        OnPress(buttons.ClosedToday, picks.press_closed),
        OnPress(buttons.NobodyWent, picks.press_nobody_went),
        OnPress(buttons.AteElsewhere, detours.press_elsewhere, reads=True),
        OnPress(buttons.AteAt, detours.press_ate),
        OnPress(buttons.VoteFor, ballot.press),
        OnPress(buttons.Go, ballot.go),
        OnPress(buttons.StartVote, lambda turn, _button: ballot.vote(turn)),
        OnPress(buttons.ImIn, joining.press_in),
        OnPress(buttons.More, joining.press_more),
        OnPress(buttons.TooFar, closer_or_cheaper.press),
        OnPress(buttons.TooDear, closer_or_cheaper.press),
        OnPress(buttons.HadItLately, picks.press_had_it_lately),
        OnPress(buttons.NotAFan, picks.press_not_a_fan, rates=True),
        OnPress(buttons.GoTo, going.press),
        OnPress(PickNow, lambda turn, _button: noon.today(turn)),
    ],
    screens=[OnScreen(buttons.WhereTo, going.draw)],
    events=[
        OnEvent(events.Tick, noon.post),
        OnEvent(events.Tick, notices.remind),
        OnEvent(events.Pressed, joining.fold),
    ],
    cards=[Drawing(Lunch, lunch_card), Drawing(Ballot, ballot.board)],
    help=[
        Help(
            topics.TODAY,
            N_("""\
After /lunch:
• another, or another closer, cheaper or vegan
• go Soba: choose it yourself
• vote, or vote Soba, Curry
• ate Soba yesterday 85: where you really went
• skip: nobody went
• history: the latest lunches"""),
        )
    ],
    deeds=[
        Deed("another", N_("asking for another pick")),
        Deed(UNSIGNED, N_("asking for another pick")),
        Deed("shut", N_("closing {names} for the day")),
        Deed("ate", N_("lunch at {names}"), afterwards=still_visited, rates=True),
        Deed("choose", N_("choosing {names}")),
        Deed("rest", N_("resting {names} for a week")),
        Deed("nobody", N_("skipping {names}")),
        Deed("ballot", N_("starting a vote")),
        Deed("vote", N_("your vote"), personal=True),
        Deed("go", N_("ending the vote")),
        Deed("lunch_model", N_("changing the model"), afterwards=now(model.describe)),
    ],
)
