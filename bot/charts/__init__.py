"""Draws the core's pictures. matplotlib takes half a second to import, so it waits for its turn."""

import gc

from bot.core.language import SOURCE, speaking
from bot.core.messages import File
from bot.core.pictures import Picture, PlacesPicture


def load() -> None:
    from bot.charts import canvas, mixes, places  # noqa: F401

    canvas.legible("reads the fonts")


def draw(picture: Picture, language: str = SOURCE) -> File:
    from bot.charts import mixes, places

    with speaking(language):
        if isinstance(picture, PlacesPicture):
            file = File("places.png", places.draw(picture))
        else:
            file = File("highball.png", mixes.draw(picture))
    gc.collect(1)  # a figure is a knot of cycles around megabytes of pixels
    return file
