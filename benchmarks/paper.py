"""How long the whole kit of a sixty-player LARP takes to print."""

import time

from kolvir.printing.papers import whole_kit
from kolvir.printing.pdf import render
from kolvir.sheets.load import load_bytes

PLAYERS = 60
ALLOWED = 5
BANDS = ("White", "Black", "Blue", "Green", "Red")
POWERS = ("Pattern", "Pattern, Sorcery", "Shape-Shifting", "")


def cast_list(players: int) -> str:
    rows = ["Name,Kind,Psyche,Strength,Endurance,Warfare,Skills,Powers"]
    for number in range(players):
        cards = [f"{BANDS[(number + suit) % 5]} {1 + (number + suit) % 9}" for suit in range(4)]
        powers = POWERS[number % len(POWERS)]
        rows.append(f'Cousin {number + 1},Amberite,{",".join(cards)},Fencing,"{powers}"')
    return "\n".join(rows)


def main() -> None:
    start, work = time.perf_counter(), time.process_time()
    cast = load_bytes(cast_list(PLAYERS).encode(), "cast.csv")
    book = cast[0].book
    printed = render(whole_kit(book, [loaded.sheet for loaded in cast], book.settings()))
    seconds, work = time.perf_counter() - start, time.process_time() - work
    print(
        f"The kit for {PLAYERS} players: {printed.pages} pages in {seconds:.2f} s "
        f"({work:.2f} s of processor time), {seconds / ALLOWED:.2f} of the {ALLOWED} s allowed"
    )


if __name__ == "__main__":
    main()
