"""Which encoding an editor or a spreadsheet saved a text in."""

import codecs
import re
import unicodedata

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
WESTERN = "cp1252"
_CENTRAL = "cp1250"
_ALPHABETS = {
    WESTERN: "LATIN",
    "mac-roman": "LATIN",
    _CENTRAL: "LATIN",
    "cp850": "LATIN",
    "cp1251": "CYRILLIC",
    "koi8-r": "CYRILLIC",
    "cp1253": "GREEK",
}
_OTHERS = ["cp932", "gb18030", "cp949", "big5", "cp1255", "cp1256", "cp874"]
_ODD_WORD = re.compile(rb"[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")
# Of the letters that the two store alike, these are spelt as only a Western word would be.
_SURELY_WESTERN = re.compile(
    r"[èê](?=[b-df-hj-np-tv-z]{1,3}e|que|s\b)|ñ(?=[aeiouáéíóú])|[ãõ](?=[eo])|(?<=[aeo])ï|(?<=o)ù"
    r"|œ(?=[iu])|(?<![aeiouyáéíúý])[øå](?![aeiouáéíì])|à|æ\B|[¡¿£¼½¾]",
    re.IGNORECASE,
)
_SIGNS = "‘’“”„«»–—…•·°½¼¾×±§©®™€£¿¡\u00a0"


def unicode_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each plain letter.
    start = content[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def older_encoding(content: bytes) -> str:
    """A guess, for text that is not UTF-8.

    A sheet may hold just one accent, too few for statistics. So the first alphabet in which
    its words look like words is taken, and the statistics are kept for the other scripts.
    """
    sample = content[:20_000]
    words = _ODD_WORD.findall(sample)
    for encoding, alphabet in _ALPHABETS.items():
        if all(_is_word(word.decode(encoding, "replace"), alphabet) for word in words):
            return encoding
    from charset_normalizer import from_bytes

    lines = sample if sample == content else sample.rpartition(b"\n")[0]
    best = from_bytes(lines, cp_isolation=[*_OTHERS, *_ALPHABETS]).best()
    return best.encoding if best else WESTERN


def central_reading(word: str) -> str | None:
    """What a word that was read as Western may have been in Central European letters."""

    def central(text: str) -> str:
        return text.encode(WESTERN, "replace").decode(_CENTRAL, "replace")

    doubtful = _SURELY_WESTERN.sub("", word)
    return central(word) if central(doubtful) != doubtful and central(word).isalpha() else None


def _is_word(text: str, alphabet: str) -> bool:
    if re.search(r"\w[£¿¡§©„“°±]\w|[£©®™][^\W\d]", text):
        return False
    return all(_is_spelling(part, alphabet) for part in re.split(f"[{_SIGNS}]", text) if part)


def _is_spelling(letters: str, alphabet: str) -> bool:
    if letters.isascii():
        return True
    if not all(unicodedata.name(letter, "").startswith(alphabet) for letter in letters):
        return False
    if alphabet == "LATIN" and re.search(r"[^A-Za-z]{4}|^[^A-Za-z]{3}$", letters):
        return False
    # `McDòn` is a word, but `GŽrard` and `gÉrard` are not.
    last = re.sub(r"^[A-Z][a-z]+(?=[A-Z])", "", letters)
    return last.isupper() or last[1:].islower() or len(last) == 1
