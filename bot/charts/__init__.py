"""Draws the core's pictures. matplotlib takes half a second to import, so it waits for its turn."""

from bot.core.messages import File
from bot.core.pictures import Picture, PlacesPicture


def load() -> None:
    from bot.charts import canvas, mixes, places  # noqa: F401

    canvas.legible("reads the fonts")


def draw(picture: Picture) -> File:
    from bot.charts import mixes, places

    if isinstance(picture, PlacesPicture):
        return File("places.png", places.draw(picture))
    return File("highball.png", mixes.draw(picture))
