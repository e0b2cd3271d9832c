"""Which fields of a record can name a person. `forget me` goes by these types alone."""

import re
from enum import Enum, auto
from functools import cache
from typing import Annotated, TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

R = TypeVar("R", bound=Struct)


class Role(Enum):
    OWNER = auto()  # the record is theirs, and is erased with them
    AUTHOR = auto()  # the record is the team's, and stays without their id
    WITHIN = auto()  # a private chat's id may be its person's, and so may be part of this


Owner = Annotated[str, Role.OWNER]
Author = Annotated[str, Role.AUTHOR]
MessageId = Annotated[str, Role.WITHIN]


@cache
def roles(kind: type[Struct]) -> dict[str, Role]:
    """By field."""
    hints = get_type_hints(kind, include_extras=True).items()
    return {name: x for name, hint in hints for x in get_args(hint) if isinstance(x, Role)}


def belongs_to(record: Struct, person: str) -> bool:
    owners = (name for name, role in roles(type(record)).items() if role is Role.OWNER)
    return any(getattr(record, name) == person for name in owners)


def without(record: R, person: str, chat: str) -> R | None:
    """What is left of a record once a person is forgotten. A chat needs its own id to work."""
    if belongs_to(record, person):
        return None
    as_an_id = rf"(?<![\w-]){re.escape(person)}(?![\w.])"
    changes = {}
    for name, role in roles(type(record)).items():
        value = getattr(record, name)
        if role is Role.AUTHOR and value == person:
            changes[name] = ""
        elif role is Role.WITHIN and person in value and not re.search(as_an_id, chat):
            changes[name] = re.sub(as_an_id, "", value)
    return replace(record, **changes) if changes else record
