"""What the chat as a whole brings to the conversation."""

from bot.core.chat import entry, guide, language, schedule, settings, talk, undo, welcome
from bot.core.conversation import events, topics
from bot.core.conversation.commands import bare
from bot.core.conversation.features import (
    TOP,
    Command,
    Deed,
    Feature,
    Help,
    Intent,
    OnEvent,
    OnPress,
    OnScreen,
    Reach,
    now,
)
from bot.core.reading.locales import Words
from bot.core.saying.buttons import Undo
from bot.core.saying.language import N_
from bot.core.saying.screens import Menu, SetTo, TeamSettings

HELP = Words("command.help")
POSTS = now(schedule.describe)

CHAT = Feature(
    commands=[
        Command(Words("command.start"), welcome.start, under=(TOP,), needs_slash=True),
        Command(HELP, guide.show, under=(TOP, "lunch"), reads=True),
        Command(HELP, bare(guide.drinks), under=("highball",), reads=True),
        Command(
            Words("command.undo"),
            bare(undo.latest),
            under=("lunch", "highball"),
            stands_alone=True,
        ),
        Command(Words("command.settings"), bare(settings.command), reads=True, opens=True),
        Command(Words("command.schedule"), schedule.schedule),
        Command(Words("command.holidays"), schedule.holidays),
        Command(Words("command.pause"), schedule.pause),
        Command(Words("command.resume"), bare(schedule.resume)),
        Command(Words("command.language"), language.choose),
    ],
    intents=[
        Intent("help", "/help", N_("Show what I can do?"), reach=Reach.BOT),
        Intent("undo", "/lunch undo", N_("Undo your last action?")),
        Intent("pause", "/lunch pause {when}", N_("Pause the posts {when}?"), reach=Reach.BOT),
        Intent(
            "stop",
            "/lunch pause",
            N_("Pause the posts until someone resumes them?"),
            reach=Reach.BOT,
        ),
        Intent("resume", "/lunch resume", N_("Resume the posts?"), reach=Reach.BOT),
        Intent(
            "schedule", "/lunch schedule {time}", N_("Post at {time} from now on?"), reach=Reach.BOT
        ),
    ],
    buttons=[
        OnPress(Undo, undo.press),
        OnPress(undo.ShowMe, undo.show_me),
        OnPress(SetTo, settings.press),
    ],
    screens=[OnScreen(TeamSettings, settings.draw), OnScreen(Menu, guide.menu)],
    events=[
        OnEvent(events.Said, talk.sort),
        OnEvent(events.Unfetched, talk.unfetched),
        OnEvent(events.Overloaded, talk.overloaded),
        OnEvent(events.Joined, welcome.greet),
        OnEvent(events.Left, welcome.left),
        OnEvent(events.Barring, entry.bar),
    ],
    help=[
        Help(
            topics.SETTINGS,
            N_("""\
After /lunch:
• settings: all of it, by tap
• schedule 11:30 mon-fri Tokyo
• holidays Japan · holidays off
• pause next week · resume
• language ja"""),
        )
    ],
    deeds=[
        Deed("schedule", N_("changing the schedule"), afterwards=POSTS, retimes=True),
        Deed("holidays", N_("changing the holidays"), afterwards=POSTS, retimes=True),
        Deed("pause", N_("pausing or resuming the posts"), afterwards=POSTS, retimes=True),
        Deed("language", N_("changing the language"), afterwards=now(language.describe)),
    ],
)
