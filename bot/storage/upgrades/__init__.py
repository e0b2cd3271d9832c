"""Brings a file's documents from the format that they were stored in to today's.

A new record, or a new field with a default, opens old files as they are, but a released version
would not know it. So any change to `records.py` after a release adds a step here, even one that
changes nothing. A step sees one document, since a log may hold files of several formats.
"""

from collections.abc import Callable
from typing import Any

from bot.storage.upgrades import to_2

Document = dict[str, Any]

STEPS: list[Callable[[Document], list[Document]]] = [  # from format 1 on
    to_2.upgrade,
    lambda document: [document],  # format 3 only adds records and fields
    lambda document: [document],  # and so does format 4
    lambda document: [document],  # and format 5
]


def current() -> int:
    return 1 + len(STEPS)


def upgrade(documents: list[Document], stored: int) -> list[Document]:
    for step in STEPS[stored - 1 :]:
        documents = [new for old in documents for new in step(old)]
    return documents
