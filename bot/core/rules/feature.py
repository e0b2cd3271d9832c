"""What the chat's rules bring to the conversation."""

from bot.core.conversation import topics
from bot.core.conversation.features import (
    Command,
    Deed,
    Feature,
    Help,
    Intent,
    OnPress,
    now,
)
from bot.core.reading.locales import Words
from bot.core.rules import rules, within_and_budget
from bot.core.saying.language import N_

RULES = Feature(
    commands=[
        Command(Words("command.need"), rules.need),
        Command(Words("command.avoid"), rules.avoid),
        Command(Words("command.within"), within_and_budget.within, forwards=True),
        Command(Words("command.budget"), within_and_budget.budget, forwards=True),
        Command(Words("command.variety"), rules.variety),
    ],
    intents=[
        Intent("need", "/lunch need {tag} {when}", N_("Pick only places tagged {tag}, {when}?")),
        Intent("avoid", "/lunch avoid {tag} {when}", N_("Avoid places tagged {tag}, {when}?")),
        Intent(
            "within", "/lunch within {walk} {when}", N_("Limit the team's walk to {walk}, {when}?")
        ),
        Intent(
            "budget",
            "/lunch budget {price} {when}",
            N_("Set the team's budget to {price}, {when}?"),
        ),
        Intent(
            "usual_within",
            "/lunch within {walk} {when}",
            N_("Limit the team's walk to {walk}?"),
            lasting=True,
            weekly=True,
        ),
        Intent(
            "usual_budget",
            "/lunch budget {price} {when}",
            N_("Set the team's budget to {price}?"),
            lasting=True,
            weekly=True,
        ),
    ],
    buttons=[OnPress(rules.KeepBoth, rules.press_keep_both)],
    help=[
        Help(
            topics.RULES,
            N_("""\
After /lunch:
• need vegan: only places with that tag
• avoid pork: never places with it
• within 10 min · budget 15
• need none, and likewise for the others
• variety 3: no repeat within 3 lunches
A rule can end with when it holds: today, tue thu, 2 weeks, until 18 Jan."""),
        )
    ],
    deeds=[
        Deed(
            "rules", N_("changing which tags are needed or avoided"), afterwards=now(rules.describe)
        ),
        Deed(
            "caps",
            N_("changing the longest walk or the budget"),
            afterwards=now(within_and_budget.describe),
        ),
        Deed("variety", N_("changing the variety"), afterwards=now(rules.describe_variety)),
    ],
)
