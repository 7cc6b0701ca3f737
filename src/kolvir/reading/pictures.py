"""A picture as a phone or a scanner saves it, into a plain one that holds nothing but pixels."""

import json
import sys
import threading
import warnings
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

from kolvir.base.errors import Unusable

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 25_000_000
MOST_PIXELS = 64_000_000
WHOLE_SIDE, SMALL_SIDE = 2000, 480
TOO_HEAVY = f"This picture is over {MOST_BYTES // 10**6} MB. Save a smaller copy, and choose that."

# Pillow knows many more, and runs another program for some. A phone's MPO opens as JPEG.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_TOO_LARGE = (
    f"This picture is over {MOST_PIXELS // 10**6} megapixels. Save a smaller copy, and choose that."
)
_HEIC = (
    "This is a HEIC photo, which Kolvir cannot read. "
    "Export it from your photo app as a JPEG, or take a screenshot of it."
)
_UNKNOWN = (
    "This is not a picture that Kolvir can read. Choose a JPEG, PNG, WebP, GIF, AVIF, TIFF or BMP."
)
_DAMAGED = "This picture is damaged or incomplete. Save it again, and choose it once more."
_TOO_COSTLY = (
    "This picture took too long, or too much memory. Save a smaller copy, and choose that."
)

_PIXELS_IN_PROCESS = 2_100_000
"""A larger one is decoded in a short-lived process, as each pixel takes up to 20 bytes."""
_WAIT_SECONDS = 120
_in_this_process, _in_a_child = threading.Lock(), threading.Lock()


def reencoded(content: bytes) -> tuple[bytes, bytes]:
    """Whole and small, upright and in sRGB: as JPEG or, if any of it is transparent, as WebP."""
    if len(content) > MOST_BYTES:
        raise Unusable(TOO_HEAVY)
    with _in_this_process:
        if done := _reencoded_within(content, _PIXELS_IN_PROCESS):
            return done
    from kolvir.reading.converter_process import answer_of

    with _in_a_child:
        answer = answer_of([__name__], content, _WAIT_SECONDS, Unusable(_TOO_COSTLY))
    return bytes.fromhex(answer["whole"]), bytes.fromhex(answer["small"])


def _reencoded_within(content: bytes, pixels: int) -> tuple[bytes, bytes] | None:
    from PIL import Image, UnidentifiedImageError

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")
        try:
            with Image.open(BytesIO(content), formats=_FORMATS) as opened:
                if opened.width * opened.height > MOST_PIXELS:
                    raise Unusable(_TOO_LARGE)
                if opened.width * opened.height > pixels:
                    return None
                plain = _plain(opened)
        except Image.DecompressionBombError:
            raise Unusable(_TOO_LARGE) from None
        except UnidentifiedImageError:
            raise Unusable(_HEIC if content[8:12] in _HEIC_BRANDS else _UNKNOWN) from None
        except MemoryError:
            raise Unusable(_TOO_COSTLY) from None
        except Unusable:
            raise
        except Exception:
            # Each of Pillow's decoders has errors of its own for a broken file.
            raise Unusable(_DAMAGED) from None
    whole = _encoded(plain)
    plain.thumbnail((SMALL_SIDE, SMALL_SIDE), Image.Resampling.LANCZOS)
    return whole, _encoded(plain)


def _plain(opened: "Image") -> "Image":
    from PIL import Image, ImageOps

    # A JPEG is decoded at a fraction of its size, if that still leaves enough.
    scale = min(1, WHOLE_SIDE / max(opened.size))
    opened.draft(None, (round(opened.width * scale) or 1, round(opened.height * scale) or 1))
    opened.load()
    profile = opened.info.get("icc_profile")
    # Turning comes before the metadata is written back, which is what a mangled one breaks.
    with suppress(Exception):
        ImageOps.exif_transpose(opened, in_place=True)
    image = _eight_bits(opened)
    image.thumbnail((WHOLE_SIDE, WHOLE_SIDE), Image.Resampling.LANCZOS)
    alpha = image.getchannel("A") if image.mode in ("LA", "RGBA") else None
    image = _in_srgb(image.convert(image.mode.removesuffix("A")), profile)
    if alpha and alpha.getextrema() != (255, 255):
        image.putalpha(alpha)
    image.info = {}
    return image


def _eight_bits(image: "Image") -> "Image":
    """In a mode that can be scaled smoothly, and that its colour profile still describes."""
    if image.mode.startswith("I"):
        # Pillow would cut 16-bit greys off at 255, which makes a scan white.
        return image.convert("I").point(lambda grey: grey / 257 + 0.5).convert("L")
    mode = "L" if image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    mode += "A" * image.has_transparency_data
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    from PIL import ImageCms

    if profile:
        # Browsers too ignore a profile that is broken, or is for another kind of picture.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
            )
    return image.convert("RGB")


def _encoded(image: "Image") -> bytes:
    """As JPEG unless it is transparent. A PDF takes a JPEG as it is, but unpacks a WebP."""
    file = BytesIO()
    if image.mode == "RGBA":
        image.save(file, "WEBP", quality=85, method=2)
    else:
        image.save(file, "JPEG", quality=85, optimize=True)
    return file.getvalue()


def _main() -> None:
    try:
        done = _reencoded_within(sys.stdin.buffer.read(), MOST_PIXELS)
        assert done
        json.dump({"whole": done[0].hex(), "small": done[1].hex()}, sys.stdout)
    except Unusable as error:
        json.dump({"error": error.cause}, sys.stdout)


if __name__ == "__main__":
    _main()
