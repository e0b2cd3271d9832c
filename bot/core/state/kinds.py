"""The strength and taste of common ingredients, from `kinds.toml`."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Literal

import msgspec

Form = Literal["liquid", "mixer", "fruit", "solid", "ice", "brewed", "setting", "unknown"]


@dataclass(frozen=True)
class Kind:
    key: str
    family: str = ""
    abv: float = 0
    tastes: tuple[str, ...] = ()
    form: Form = "liquid"

    @property
    def lineage(self) -> tuple[str, ...]:
        """Its key, and those of ever wider kinds: bourbon, whisky, spirit."""
        return (self.key, *(KINDS[self.family].lineage if self.family else ()))

    @property
    def pours(self) -> bool:
        return self.form in ("liquid", "mixer")


_FACTS = tomllib.loads(resources.files(__package__).joinpath("kinds.toml").read_text("utf-8"))
KINDS = {key: msgspec.convert({"key": key, **facts}, Kind) for key, facts in _FACTS.items()}
UNKNOWN = Kind("", form="unknown")
WATER, JUICE = KINDS["water"], KINDS["juice"]
GRIND, HEAT, TIME, BREW_RATIO = KINDS["grind"], KINDS["heat"], KINDS["time"], KINDS["ratio"]
