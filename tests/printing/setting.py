"""Prints run to their end."""

from types import SimpleNamespace

from kolvir.printing.pdf import of_deck, of_papers
from kolvir.printing.print_run import PrintRun, warning_of


def finished(manuscripts):
    run = PrintRun(manuscripts)
    while not run.whole:
        run.step()
    pdf, warning = b"".join(run.chunks(run.whole)), warning_of(run.missing)
    return SimpleNamespace(pdf=pdf, pages=run.pages, missing=run.missing, warning=warning)


def render(papers, size="a4"):
    return finished(of_papers(papers, size))


def render_deck(title, cards, size="a4"):
    return finished(of_deck(title, cards, size))
