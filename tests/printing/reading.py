"""Reading a PDF back, with a library that had no part in writing it."""

import io

from pypdf import PdfReader


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def squeezed(text):
    """Without spacing, since a line may have wrapped anywhere."""
    return "".join(text.split())


def text_of(pdf):
    return squeezed("".join(page.extract_text() for page in pages(pdf)))


def starts_off_the_page(pdf):
    """Each run of text that starts outside its page. Such text reads back, but never prints."""
    strays = []
    for page in pages(pdf):

        def visit(text, page_matrix, text_matrix, _font, _size, box=page.mediabox):
            a, b, c, d, e, f = page_matrix
            x = text_matrix[4] * a + text_matrix[5] * c + e
            y = text_matrix[4] * b + text_matrix[5] * d + f
            if text.strip() and not (0 < x < box.width and 0 < y < box.height):
                strays.append(text)

        page.extract_text(visitor_text=visit)
    return strays
