"""The GM's mailbox: its address, its password and its two servers."""

import re
from collections.abc import Mapping
from contextlib import suppress

from kolvir.base.errors import Refused
from kolvir.core.values import Value
from kolvir.store.channels import Setup

_HOST = r"[a-z0-9]([a-z0-9.-]{0,250}[a-z0-9])?"
_ADDRESS = re.compile(rf"[\w+'-]+(\.[\w+'-]+)*@(?=.*\.)(?!.*\.\.){_HOST}", re.ASCII)
_SHOWN_IN_FOURS = re.compile(r"([a-z]{4} ){3}[a-z]{4}")
_STARTTLS_PORTS = (25, 143, 587)


class Server(Value):
    host: str
    port: int
    starttls: bool = False
    """Otherwise the connection is TLS from its first byte. There is no third way."""


class Account(Setup):
    address: str
    user: str
    password: str
    smtp: Server
    imap: Server
    quiet: float = 120
    """Seconds without news, after which it is sent. The other waits are multiples of this."""
    poll: float = 30
    """Seconds between looks for replies."""


# Their domains, then the SMTP server and its port, and the IMAP server.
_PROVIDERS = (
    ("gmail.com googlemail.com", "smtp.gmail.com", 465, "imap.gmail.com"),
    ("icloud.com me.com mac.com", "smtp.mail.me.com", 587, "imap.mail.me.com"),
    ("yahoo.com yahoo.co.uk yahoo.fr ymail.com", "smtp.mail.yahoo.com", 465, "imap.mail.yahoo.com"),
    ("aol.com", "smtp.aol.com", 465, "imap.aol.com"),
    ("fastmail.com fastmail.fm", "smtp.fastmail.com", 465, "imap.fastmail.com"),
    ("gmx.com gmx.co.uk", "mail.gmx.com", 587, "imap.gmx.com"),
    ("gmx.net gmx.de gmx.at gmx.ch", "mail.gmx.net", 587, "imap.gmx.net"),
    ("web.de", "smtp.web.de", 587, "imap.web.de"),
    ("zoho.com zohomail.com", "smtp.zoho.com", 465, "imap.zoho.com"),
    ("mailbox.org", "smtp.mailbox.org", 465, "imap.mailbox.org"),
    ("posteo.de posteo.net", "posteo.de", 465, "posteo.de"),
)
_NO_PASSWORDS = re.compile(r"(outlook|hotmail|live|msn|proton|protonmail)\.[a-z.]{2,6}|pm\.me")


def one_address(typed: str) -> str:
    """Reads `anna@example.org` or `Anna <anna@example.org>`, and never two."""
    bare = re.sub(r"^mailto:|^[^<>]*<(.*)>$", r"\1", typed.strip())
    name, _, domain = bare.partition("@")
    with suppress(UnicodeError):
        address = f"{name}@{domain.lower().encode('idna').decode()}"
        if typed.count("@") == 1 and len(address) < 255 and _ADDRESS.fullmatch(address):
            return address
    raise Refused("Give one e-mail address, such as anna@example.org.", "address")


def account_from(form: Mapping[str, str], old: Account | None) -> Account:
    """Servers that are left blank are the provider's, and a blank password is the old one."""
    address = one_address(form.get("address", ""))
    domain = address.partition("@")[2]
    typed = {name: words.strip() for name, words in form.items()}
    usual = _usual(domain)
    if old and usual and old.address.partition("@")[2] != domain:
        # The form still shows the servers of the address before.
        shown = (typed.get("smtp_host"), typed.get("imap_host"))
        if shown == (old.smtp.host, old.imap.host):
            typed |= {"smtp_host": "", "imap_host": ""}
    if _NO_PASSWORDS.fullmatch(domain) and not typed.get("smtp_host"):
        raise Refused(
            f"{domain} does not let a program sign in with a password. Use another mailbox.",
            "address",
        )
    smtp, imap = _server(typed, "smtp", 465, usual), _server(typed, "imap", 993, usual)
    user, password = typed.get("user") or address, typed.get("password", "")
    if _SHOWN_IN_FOURS.fullmatch(password):
        password = password.replace(" ", "")
    # The stored password is never sent to a server that it was not typed for.
    login = user, smtp.host, imap.host
    if not password and old and (old.user, old.smtp.host, old.imap.host) == login:
        password = old.password
    if not password:
        raise Refused("Give the mailbox’s app password.", "password")
    if not (user + password).isascii() or not (user + password).isprintable():
        raise Refused(
            "The user name and the password can hold only plain letters, digits and signs. "
            "Make an app password, which does.",
            "password",
        )
    return Account(address=address, user=user, password=password, smtp=smtp, imap=imap)


def _usual(domain: str) -> dict[str, Server]:
    for domains, smtp, port, imap in _PROVIDERS:
        if domain in domains.split():
            sending = Server(host=smtp, port=port, starttls=port in _STARTTLS_PORTS)
            return {"smtp": sending, "imap": Server(host=imap, port=993)}
    return {}


def _server(form: Mapping[str, str], kind: str, port: int, usual: Mapping[str, Server]) -> Server:
    host, number = form.get(f"{kind}_host", "").lower(), form.get(f"{kind}_port") or str(port)
    if not host and usual:
        return usual[kind]
    if not re.fullmatch(_HOST, host):
        raise Refused(
            f"Under “Servers”, give the name of the {kind.upper()} server, such as "
            f"{kind}.example.org. Your provider’s help pages have it.",
            f"{kind}_host",
        )
    if not re.fullmatch("[0-9]{1,5}", number) or not 0 < int(number) < 2**16:
        raise Refused(f"The {kind.upper()} port is a number, such as {port}.", f"{kind}_port")
    how = form.get(f"{kind}_security")
    starttls = how == "starttls" if how else int(number) in _STARTTLS_PORTS
    return Server(host=host, port=int(number), starttls=starttls)
