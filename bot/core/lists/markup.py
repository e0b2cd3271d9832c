"""Parses XML at a cost that its length bounds."""

from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from bot.core import limits

MOST_NODES = 10 * limits.FILLED_CELLS  # a cell is two elements and up to three attributes


class BrokenXmlError(Exception):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def count_nodes(data: bytes) -> int:
    """What it costs to parse: one for each attribute, and three for each element."""
    elements = data.count(b"<") - data.count(b"</")
    return 3 * elements + data.count(b"=")


def parse_xml(data: str | bytes) -> Element:
    """Tags lose their prefixes.

    A DOCTYPE is refused and namespaces are not resolved: either lets a short text be repeated in
    every element.
    """
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def refuse(*_doctype: object) -> NoReturn:
        raise BrokenXmlError(parser.CurrentLineNumber)

    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError):  # the last two are for an odd encoding
        raise BrokenXmlError(parser.CurrentLineNumber) from None
    root = builder.close()
    for element in root.iter():
        if ":" in element.tag:
            element.tag = element.tag.rpartition(":")[2]
    return root
