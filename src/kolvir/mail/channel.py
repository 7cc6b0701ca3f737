"""The channel as a server lists it. Its libraries are imported only once it runs."""

from importlib.util import find_spec

from kolvir.base.extras import install_command
from kolvir.mail.account import Account
from kolvir.table.channels import Channel, Shift, Trouble

INSTALL = install_command("mail")


def is_installed() -> bool:
    return all(map(find_spec, ("imap_tools", "mailparser_reply")))


def need_libraries() -> None:
    if not is_installed():
        raise Trouble(f"E-mail is not installed. In Kolvir’s folder, run: {INSTALL}")


def _run(shift: Shift[Account]) -> None:
    need_libraries()
    from kolvir.mail.worker import run

    run(shift)


MAIL = Channel("mail", "E-mail", Account, _run)
