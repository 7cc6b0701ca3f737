import pytest

from kolvir.base import extras


@pytest.mark.parametrize(
    ("has_pip", "platform", "program"),
    [
        (True, "linux", ".venv/bin/pip"),
        (True, "win32", r".venv\Scripts\pip"),
        (False, "linux", "uv"),
    ],
)
def test_an_extra_is_installed_by_a_program_that_is_there(monkeypatch, has_pip, platform, program):
    with monkeypatch.context() as patch:
        patch.setattr(extras, "find_spec", lambda name: object() if has_pip else None)
        patch.setattr("sys.platform", platform)
        words = extras.install_command("mail").split()
    assert words[0] == program
    assert "mail" in words[-1]
