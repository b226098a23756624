"""A page to draw on. Pillow sets a few hundred labels many times faster than a chart library."""

import io
from functools import cache
from importlib.metadata import distribution
from typing import TYPE_CHECKING

from bot.messages import File
from bot.wording.pictures.charts import INK

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

HATCH, HATCH_GAP = "#9aa5b1", 14


@cache
def font(size: int, bold: bool = False) -> "FreeTypeFont":
    """DejaVu Sans, which the charts use too."""
    from PIL import ImageFont

    file = f"matplotlib/mpl-data/fonts/ttf/DejaVuSans{'-Bold' * bold}.ttf"
    path = str(distribution("matplotlib").locate_file(file))
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


class Page:
    def __init__(self, width: int, height: int) -> None:
        from PIL import Image, ImageDraw

        self.image = Image.new("RGB", (width, height), "white")
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        *,
        room: float,
        anchor: str = "lm",
        bold: bool = False,
    ) -> None:
        self.pen.text((x, y), self.cut(text, size, room, bold), INK, font(size, bold), anchor)

    def cut(self, text: str, size: int, room: float, bold: bool = False) -> str:
        """As much of the text as fits in `room` dots."""
        measure = font(size, bold).getlength
        if measure(text) <= room:
            return text
        for length in range(min(len(text), int(3 * room / size)), 0, -1):
            shorter = text[:length] + "…" * (length > 3)
            if measure(shorter) <= room:
                return shorter
        return ""

    def hatch(self, left: float, top: float, right: float, bottom: float) -> None:
        for x in range(int(left - (bottom - top)), int(right), HATCH_GAP):
            start, end = max(x, left), min(x + bottom - top, right)
            self.pen.line([start, bottom - (start - x), end, bottom - (end - x)], HATCH)

    def png(self, name: str) -> File:
        data = io.BytesIO()
        self.image.save(data, "png", compress_level=1, dpi=(150, 150))
        return File(name=name, data=data.getvalue())
