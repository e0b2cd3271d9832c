"""Draws the core's pictures. matplotlib takes half a second to import, so it waits for its turn."""

import gc

from bot.core.saying.language import SOURCE, speaking
from bot.core.saying.messages import File
from bot.core.saying.pictures import CoursePicture, Picture, PlacesPicture


def load() -> None:
    from bot.charts import canvas, course, mixes, places  # noqa: F401

    canvas.legible("reads the fonts")


def draw(picture: Picture, language: str = SOURCE) -> File:
    from bot.charts import course, mixes, places

    with speaking(language):
        if isinstance(picture, PlacesPicture):
            file = File("places.png", places.draw(picture))
        elif isinstance(picture, CoursePicture):
            file = File("place.png", course.draw(picture))
        else:
            file = File("highball.png", mixes.draw(picture))
    gc.collect(1)  # a figure is a knot of cycles around megabytes of pixels
    return file
