"""A team's time zone, and whose holidays it keeps."""

from bot.core.reading.names import key
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.zones import Why, nearest_zone, read_region, region_matters, regions
from bot.core.saying.doubts import ask, choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import country_name, region_name, sentences, shorten, some

MOST_REGIONS = 13  # as buttons; among more, one is typed


def take_zone(zone: str | Options[str]) -> str:
    if isinstance(zone, Options):
        question = _("Which time zone is “{text}”?", text=shorten(zone.text))
        return choose(question, {each: each for each in zone.values})
    return zone


def why_no_zone(fault: Unread) -> str:
    text = shorten(fault.text)
    if fault.why is Why.MANY_ZONES:
        return _("“{text}” has several time zones. Name a city.", text=text)
    near = nearest_zone(fault.text)
    hint = _("Did you mean {name}?", name=near) if near else _("Zones look like Asia/Tokyo.")
    return sentences(_("“{text}” is not a time zone.", text=text), hint)


def take_holidays(text: str, year: int) -> str:
    """The code of a country, such as JP, or of a region, such as DE-BY."""
    if (region := read_region(text)) is None:
        raise Refusal(
            _(
                "I have no holidays for “{country}”. "
                "Name a country, or use a country code: JP, DE-BY.",
                country=shorten(text),
            )
        )
    if region.typed:
        return _region_code(region.country, region.typed)
    return _ask_region(region.country) if region_matters(region.country, year) else region.country


def _ask_region(country: str) -> str:
    named = {region_name(code): code for code in regions(country).values()}
    offered = named if len(named) <= MOST_REGIONS else {}
    options = offered | {_("National holidays only"): country}
    question = _("Holidays differ within {country}. Which region?", country=country_name(country))
    answer = ask(sentences(question, "" if offered else _("Reply with its name.")), list(options))
    return options.get(answer) or _region_code(country, answer)


def _region_code(country: str, typed: str) -> str:
    known = regions(country)
    if code := known.get(key(typed)):
        return code
    codes = [code.partition("-")[2] for code in dict.fromkeys(known.values())]
    raise Refusal(
        _(
            "{country} has no region “{region}”. Its regions: {regions}.",
            country=country_name(country),
            region=shorten(typed),
            regions=some(codes, 60) or "–",
        )
    )
