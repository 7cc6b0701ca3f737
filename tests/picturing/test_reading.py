"""Picture files as phones and scanners save them."""

import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from io import BytesIO

import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageFile
from pypdf import PdfReader

from kolvir.base.errors import Unusable
from kolvir.reading.pictures import MOST_BYTES, reencoded
from tests.picture_files import opened, saved

RED, BLUE, WHITE = (200, 30, 30), (30, 30, 200), (255, 255, 255)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def flag(size=(64, 32)):
    """Blue, with a red quarter at the top left."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return image


def corners(content):
    image = opened(content).convert("RGB")
    return [image.getpixel((x, y)) for y in (3, -4) for x in (3, -4)]


def near(*colours):
    return [pytest.approx(colour, abs=12) for colour in colours]


def exif(orientation=1):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    tags[ExifTags.Base.Artist] = "Dworkin"
    tags.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Dworkin"
    return tags.tobytes()


FILES = {
    "jpeg": lambda: saved(flag(), "JPEG"),
    "progressive": lambda: saved(flag(), "JPEG", progressive=True),
    "motion photo": lambda: saved(flag(), "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(500),
    "mangled exif": lambda: saved(flag(), "JPEG", exif=exif()[:30]),
    "broken profile": lambda: saved(flag(), "JPEG", icc_profile=SRGB[:100]),
    "mpo": lambda: saved(flag(), "MPO", save_all=True, append_images=[flag().rotate(180)]),
    "cmyk": lambda: saved(flag().convert("CMYK"), "JPEG"),
    "cmyk with an rgb profile": lambda: saved(flag().convert("CMYK"), "JPEG", icc_profile=SRGB),
    "opaque alpha": lambda: saved(flag().convert("RGBA")),
    "gif": lambda: saved(flag(), "GIF", save_all=True, append_images=[flag().rotate(180)]),
    "webp": lambda: saved(flag(), "WEBP"),
    "avif": lambda: saved(flag(), "AVIF", speed=10),
    "tiff": lambda: saved(flag(), "TIFF", compression="tiff_lzw"),
    "bmp": lambda: saved(flag(), "BMP"),
}


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_of_file_gives_the_same_picture(kind):
    for content in reencoded(FILES[kind]()):
        assert (opened(content).format, opened(content).size) == ("JPEG", (64, 32))
        assert corners(content) == near(RED, BLUE, BLUE, BLUE)


# By the Exif standard: the corner at which the first stored pixel is to be seen.
@pytest.mark.parametrize(("orientation", "corner"), list(enumerate([0, 1, 3, 2, 0, 1, 3, 2], 1)))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_it_is_turned_upright(kind, orientation, corner):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    whole, _ = reencoded(saved(flag(), kind, exif=tags))
    assert opened(whole).size == ((64, 32) if orientation < 5 else (32, 64))
    assert corners(whole) == near(*(RED if at == corner else BLUE for at in range(4)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_nothing_but_the_pixels_is_kept(kind):
    image = flag()
    if kind != "JPEG":
        image.putalpha(200)
    tagged = saved(image, kind, exif=exif(), xmp=b"Dworkin", comment="Dworkin", icc_profile=SRGB)
    assert b"Dworkin" in tagged
    for content in reencoded(tagged):
        assert b"Dworkin" not in content
        assert not {"exif", "xmp", "comment", "icc_profile"} & opened(content).info.keys()


def test_a_colour_profile_is_applied():
    # With its red and blue primaries changed over, a profile makes stored red mean blue.
    swapped = SRGB.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    whole, _ = reencoded(saved(flag(), icc_profile=swapped))
    assert corners(whole) == near(BLUE, RED, RED, RED)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "I;16"), ("TIFF", "I;16B")])
def test_a_scan_in_sixteen_bits_keeps_its_greys(kind, mode):
    scan = Image.frombytes(mode, (16, 16), b"\x40\x40" * 256)
    assert corners(reencoded(saved(scan, kind))[0])[:1] == near((0x40,) * 3)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "LA"), ("GIF", "RGBA")])
def test_what_is_transparent_stays_so(kind, mode):
    image = Image.new("RGBA", (32, 32), (*WHITE, 255))
    image.paste((0, 0, 0, 0), (0, 0, 16, 32))
    stored = opened(reencoded(saved(image.convert(mode), kind))[0])
    assert stored.getpixel((2, 2))[3] == 0
    assert [stored.getpixel((30, 2))] == near((*WHITE, 255))


@pytest.mark.parametrize(
    ("size", "whole", "small"),
    [((4000, 1000), (2000, 500), (480, 120)), ((1, 9000), (1, 2000), (1, 480))],
)
def test_a_large_one_is_reduced(size, whole, small):
    assert [opened(one).size for one in reencoded(saved(flag(size), "JPEG"))] == [whole, small]


def claiming(width, height):
    """A PNG of a few bytes that says it is so large."""
    content = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("size", [(8001, 8000), (10_000, 10_000), (100_000, 100_000)])
def test_huge_dimensions_are_refused_before_any_pixel_is_read(size, monkeypatch):
    content = claiming(*size)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("It was decoded."))
    with pytest.raises(Unusable, match="64 megapixels"):
        reencoded(content)


def test_a_large_one_is_decoded_in_another_process(monkeypatch):
    content = saved(flag((2100, 2100)), compress_level=1)
    with monkeypatch.context() as patch:
        patch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("It was decoded."))
        whole, small = reencoded(content)
        with pytest.raises(Unusable, match="damaged"):
            reencoded(content[:2000])
    assert [opened(one).size for one in (whole, small)] == [(2000, 2000), (480, 480)]
    assert corners(whole) == near(RED, BLUE, BLUE, BLUE)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
        (lambda: saved(flag(), "EPS"), "not a picture"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100), "HEIC.*JPEG"),
        (lambda: b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(100), "HEIC.*JPEG"),
        (lambda: saved(flag((640, 320)), "JPEG")[:1500], "damaged"),
        (lambda: saved(flag()).ljust(MOST_BYTES + 1), "25 MB"),
    ],
)
def test_a_refusal_gives_its_cause(make, cause):
    with pytest.raises(Unusable, match=cause):
        reencoded(make())


@given(st.sampled_from(sorted(FILES)), st.integers(0, 400), st.binary(min_size=1, max_size=2))
def test_a_spoiled_file_is_read_or_refused(kind, at, noise):
    content = FILES[kind]()
    with suppress(Unusable):
        whole, _ = reencoded(content[:at] + noise + content[at + len(noise) :])
        assert max(opened(whole).size) <= 2000


@pytest.mark.parametrize("alpha", [255, 100])
def test_what_is_stored_can_be_printed(alpha, tmp_path):
    image = flag()
    image.putalpha(alpha)
    (tmp_path / "picture").write_bytes(reencoded(saved(image))[0])
    (tmp_path / "page.typ").write_text('#image(read("picture", encoding: none))')
    pdf = typst.compile(str(tmp_path / "page.typ"), ignore_system_fonts=True)
    assert [one.image.size for one in PdfReader(BytesIO(pdf)).pages[0].images] == [(64, 32)]


def test_pillow_is_loaded_only_for_a_picture():
    code = "import sys, kolvir.reading.pictures; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
