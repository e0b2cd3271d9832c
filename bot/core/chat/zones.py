"""The screen on which a team finds its time zone, by the time on its clocks."""

from bot.core.conversation import screens
from bot.core.conversation.next_post import likely_zones, zone_button
from bot.core.conversation.turn import Turn, dead_button
from bot.core.reading.zones import zones_by_region
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Button, Message, Section
from bot.core.saying.screens import TeamSettings, back, in_rows
from bot.core.saying.wording import city_name

A_PAGE = 24
REGIONS = {
    "Africa": N_("Africa"),
    "America": N_("The Americas"),
    "Asia": N_("Asia"),
    "Atlantic": N_("Atlantic"),
    "Australia": N_("Australia"),
    "Europe": N_("Europe"),
    "Indian": N_("Indian Ocean"),
    "Pacific": N_("Pacific"),
}


def draw(turn: Turn, screen: TeamSettings) -> Message:
    """Its part is `zone`, or `zone/REGION` for all of a region's cities."""
    question, title = _("Which of these is your time?"), _("Time zone")
    if not (region := (screen.part or "").partition("/")[2]):
        likely = [zone_button(turn, zone) for zone in likely_zones(turn)]
        regions = [Button(_(name), TeamSettings(f"zone/{id}")) for id, name in REGIONS.items()]
        sections = Section("", in_rows(likely, 2)), Section(_("Elsewhere"), in_rows(regions, 3))
        return Message(question, title, buttons=((back(TeamSettings()),),), sections=sections)
    if region not in REGIONS:
        raise dead_button()
    zones = sorted(zones_by_region()[region], key=city_name)
    shown, _page, turns = screens.paged(
        zones, screen.page, A_PAGE, lambda page: TeamSettings(screen.part, page)
    )
    rows = in_rows([zone_button(turn, zone) for zone in shown], 2)
    return Message(question, title, buttons=(*rows, *turns, (back(TeamSettings("zone")),)))
