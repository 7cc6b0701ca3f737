"""How long the whole kit of a sixty-player LARP takes to print."""

import tempfile
import time
from pathlib import Path

from kolvir.books.loading import load
from kolvir.printing.papers import whole_kit
from kolvir.printing.pdf import render

BANDS = ("White", "Black", "Blue", "Green", "Red")
POWERS = ("Pattern", "Pattern, Sorcery", "Shape-Shifting", "")


def cast_list(players: int) -> str:
    rows = ["Name,Kind,Psyche,Strength,Endurance,Warfare,Skills,Powers"]
    for number in range(players):
        cards = [f"{BANDS[(number + suit) % 5]} {1 + (number + suit) % 9}" for suit in range(4)]
        powers = POWERS[number % len(POWERS)]
        rows.append(f'Cousin {number + 1},Amberite,{",".join(cards)},Fencing,"{powers}"')
    return "\n".join(rows)


def print_kit(players: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cast.csv")
        file.write_text(cast_list(players), encoding="utf-8")
        start = time.perf_counter()
        cast = load(file)
    book = cast[0].book
    printed = render(whole_kit(book, [loaded.sheet for loaded in cast], book.settings()))
    seconds = time.perf_counter() - start
    print(f"The kit for {players} players: {printed.pages} pages in {seconds:.2f} s")
    return seconds


def main() -> None:
    sixty = print_kit(60)
    print(f"That is {sixty / 5:.2f} of the five seconds allowed.")


if __name__ == "__main__":
    main()
