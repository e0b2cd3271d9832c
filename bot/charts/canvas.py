"""The look that every chart shares, and text that is safe to draw."""

import io
from functools import cache

import matplotlib
import matplotlib_fontja  # noqa: F401  (registers its font)
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font

INK, MUTED, ACCENT, WARM = "#22303c", "#8a97a3", "#1f77b4", "#e4572e"
_FONTS = ["DejaVu Sans", "IPAexGothic"]

matplotlib.rcParams.update(
    {
        "font.family": _FONTS,
        "font.size": 12,
        "text.parse_math": False,
        "text.color": INK,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": MUTED,
    }
)


@cache
def _glyphs() -> frozenset[int]:
    paths = map(matplotlib.font_manager.findfont, _FONTS)
    return frozenset(code for path in paths for code in get_font(path).get_charmap())


def legible(text: str, width: int = 24) -> str:
    """Drop what the fonts would draw as empty boxes, and cut the rest to fit."""
    kept = " ".join("".join(c for c in text if ord(c) in _glyphs()).split())
    return kept if len(kept) <= width else kept[: width - 1] + "…"


def png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=110, pil_kwargs={"compress_level": 2})
    return buffer.getvalue()
