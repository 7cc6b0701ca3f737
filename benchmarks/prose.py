"""Made-up names and words, as varied as a table's own: a few are common, and most are rare."""

import itertools
from functools import cache
from random import Random

_COMMON = """the of and a to in you that it is was he she his her with for on at from not but as by
they this into out over under before after again still never Amber Shadow Pattern Trump Arden Rebma
Kolvir Chaos castle blade horse road storm silver black green king brother sister throne night sea
stair lantern forest ride draw fall wait hear turn burn follow remember cold old far slow bright"""
_SYLLABLES = "al bre cor dan el fio gar hal is jul ka lle mor nor o pel qui ran sar tir ul ven wyn"
_RARE = [
    "".join(parts)
    for size in (2, 3)
    for parts in itertools.product(_SYLLABLES.split(), repeat=size)
]
# A prime step scatters them, so that the commonest do not all begin alike.
_WORDS = _COMMON.split() + [_RARE[n * 7919 % len(_RARE)] for n in range(len(_RARE))]
_ZIPF = list(itertools.accumulate(1 / rank for rank in range(3, len(_WORDS) + 3)))


def names():
    """No two alike."""
    return (word.capitalize() for word in dict.fromkeys(reversed(_WORDS)))


@cache
def _sentences():
    words = Random(0).choices(_WORDS, cum_weights=_ZIPF, k=360_000)
    sentences = (" ".join(words[at : at + 12]) for at in range(0, len(words), 12))
    return [one[0].upper() + one[1:] for one in sentences]


def prose(random, letters):
    text = ". ".join(random.choices(_sentences(), k=letters // 50 + 1))
    return text[: letters - 1].rstrip(". ") + "."
