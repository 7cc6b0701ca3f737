import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from kolvir.cli import main


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out)


@pytest.fixture
def kolvir(capsys, monkeypatch):
    """Runs a command in this process, in the folder of sample sheets."""
    monkeypatch.chdir(Path(__file__).parents[1] / "sheets")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("KOLVIR_TRACEBACK", raising=False)
    monkeypatch.setenv("COLUMNS", "200")

    def run(*words):
        code = main([str(word) for word in words])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
