"""Uses each of Kolvir's dependencies once. Run it in a copy of tests/sheets."""

import io
import json
import pkgutil
import subprocess
import sys
import urllib.request
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

from PIL import Image

from kolvir.cli import main


def kolvir(words, code=0):
    with redirect_stdout(io.StringIO()) as out:
        assert main([*words.split(), "--json"]) == code, (words, out.getvalue())
    return json.loads(out.getvalue())


def commands():
    for pair in (
        "diceless/ansel.yaml diceless/mirelle.yaml",
        "fudge/standard.yaml fudge/guildmaster.yaml",
        "nobles/julia.yaml nobles/merlin.yaml",
        "rgb/benedict.yaml rgb/gerard.yaml",
    ):
        assert kolvir(f"duel {pair}")["why"]
        out = f"{pair.partition('/')[0]}.xlsx"
        kolvir(f"convert {pair} --out {out}")
        before, after = (kolvir(f"check {files}")["sheets"] for files in (pair, out))
        assert [one["lines"] for one in before] == [one["lines"] for one in after]
    assert abs(kolvir("odds fudge/standard.yaml fudge/standard.yaml")["a"] - 0.5) < 1e-9
    assert kolvir("auction libreoffice/bids.ods") == kolvir("auction libreoffice/bids.xlsx")
    assert "Did you mean" in kolvir("check diceless/ansell.yaml", code=2)["error"]
    Path("old.yaml").write_bytes("rulebook: diceless\nname: Gérard d’Ambre".encode("cp1252"))
    assert kolvir("check old.yaml")["name"] == "Gérard d’Ambre"
    for name in ("sheet.docx", "sheet.pdf", "wordpad.rtf"):
        assert kolvir(f"check documents/{name}")["spent"]
    assert kolvir("print rgb/gerard.yaml --out sheet.pdf")["pages"]
    with redirect_stdout(io.StringIO()) as out:
        assert main(["--help"]) == main(["duel", "--help"]) == 0
    assert "--spend-a" in out.getvalue()


def table(link):
    cookies = urllib.request.HTTPCookieProcessor()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
    address, _, token = link.partition("/join/")

    def ask(path, body=None, **headers):
        headers |= {"Authorization": f"Bearer {token}", "X-Kolvir": "1"}
        return opener.open(urllib.request.Request(address + path, body, headers), timeout=90)

    def api(path, body=None, kind="application/json"):
        return json.load(ask(f"/api/v1/{path}", body, **{"Content-Type": kind}))

    opener.open(link, timeout=90)
    [seat] = (cookie.path for cookie in cookies.cookiejar)
    assert b"Waiting for your word" in ask(f"{seat}/").read()
    with ask(f"{seat}/live/home") as stream:
        next(line for line in stream if line.startswith(b"data: "))
        ask(f"{seat}/do/narrate", b"words=A+horn+sounds+in+*Arden*.&_turn=1")
        next(line for line in stream if b"A horn sounds in <em>Arden" in line)
    assert api("do/narrate", b'{"words": "The wind drops."}')["state"] == "done"
    assert api("story")["events"][-1]["text"] == "The wind drops."
    assert api("search?q=horn")["results"]
    assert api("actions") and api("drafts") and api("facts") and api("openapi.json")["paths"]
    assert ask("/api/v1/export").read(2) == b"\x1f\x8b"

    photo = io.BytesIO()
    Image.new("RGB", (400, 300), "green").save(photo, "PNG")
    picture = api("pictures", photo.getvalue(), "image/png")["picture"]
    assert Image.open(io.BytesIO(ask(f"{seat}/picture/{picture}").read())).size == (400, 300)
    form = b'--b\r\nContent-Disposition: form-data; name="files"; filename="Rebma.md"\r\n\r\n'
    form += b"A city under the sea.\r\n--b--\r\n"
    sent = ask(f"{seat}/move-in", form, **{"Content-Type": "multipart/form-data; boundary=b"})
    assert b"Rebma" in sent.read()


def server():
    command = [
        sys.executable,
        *["-m", "kolvir", "demo", "--port", "0", "--no-browser", "--data", "data"],
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            table(process.stdout.readline().removeprefix("GM: ").strip())
        finally:
            process.terminate()


def the_rest():
    for package in map(import_module, ("kolvir.discord", "kolvir.mail")):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    from kolvir.store.engines import engine_for
    from kolvir.web.qr import qr_code

    assert "<svg" in qr_code("http://127.0.0.1/")
    assert engine_for("postgresql://127.0.0.1/never-opened").driver == "psycopg"


for step in (commands, server, the_rest):
    step()
print("The lowest allowed versions work.")
