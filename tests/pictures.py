"""Takes the README's pictures from the demos: `python -m tests.pictures`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from kolvir.core import catalogue
from tests.browsing import LAPTOP, PHONE, Site, launch

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def picture(site, seat, width, height, theme):
    page = site.open(seat, width, color_scheme=theme)
    page.set_viewport_size({"width": width, "height": height})
    if seat == "GM":
        page.locator("#guide > summary").click()
    return page.screenshot()


def main():
    PICTURES.mkdir(exist_ok=True)
    phones = []
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for number, book in enumerate(catalogue.names()):
            with tempfile.TemporaryDirectory() as folder:
                site = Site(browser, folder, "demo", "--rulebook", book).start()
                try:
                    if not number:
                        (PICTURES / "gm.png").write_bytes(picture(site, "GM", LAPTOP, 1200, "dark"))
                    theme = "dark" if number % 2 else "light"
                    phones.append(picture(site, list(site.links)[2], PHONE, 760, theme))
                finally:
                    site.close()
        row = browser.new_page(viewport={"width": len(phones) * (PHONE + 16), "height": 776})
        sources = (f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in phones)
        images = (f'<img src="{src}" style="margin:8px;border-radius:18px">' for src in sources)
        row.set_content(f'<body style="margin:0;display:flex">{"".join(images)}')
        row.screenshot(path=PICTURES / "phones.png", omit_background=True)


if __name__ == "__main__":
    main()
