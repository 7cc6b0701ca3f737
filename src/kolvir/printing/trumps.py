"""A deck of Trumps to cut out."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass

from kolvir.features.cast.arms import BACK, Arms, svg
from kolvir.features.cast.colours import IVORY
from kolvir.features.cast.vistas import Vista, vista_svg

_WINDOW = (614, 715)
"""A card's window, at 300 dots to the inch."""
_VISTA = 206
"""The width of a vista that has the window's shape."""


@dataclass(frozen=True)
class Trump:
    name: str
    arms: Arms
    portrait: bytes = b""
    is_place: bool = False
    vista: Vista | None = None
    """Painted where there is no portrait, in place of the arms."""

    def drawn(self) -> str:
        """As SVG, without its name."""
        return svg(self.arms, "place" if self.is_place else "person", self._fitted())

    def _fitted(self) -> str:
        if not self.portrait:
            return _inline("svg+xml", vista_svg(self.vista, _VISTA).encode()) if self.vista else ""
        from PIL import Image, ImageOps

        with Image.open(io.BytesIO(self.portrait)) as whole:
            whole.draft("RGB", _WINDOW)
            # A face is usually in the upper part of a portrait.
            middle = (0.5, 0.5 if self.is_place else 0.2)
            fitted = ImageOps.fit(whole.convert("RGBA"), _WINDOW, centering=middle)
        paper, file = Image.new("RGB", _WINDOW, f"#{IVORY}"), io.BytesIO()
        paper.paste(fitted, mask=fitted)
        paper.save(file, "JPEG", quality=88)
        return _inline("jpeg", file.getvalue())


def _inline(kind: str, picture: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def drawings(fronts: Sequence[str]) -> dict[str, object]:
    return {"fronts": fronts, "back": svg(BACK, "back")}
