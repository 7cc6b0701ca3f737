"""The programs that make a tunnel: where they are, how they are started, and what they print."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/Applications/Tailscale.app/Contents/MacOS",
    r"%ProgramFiles%\Tailscale",
    r"%ProgramFiles%\cloudflared",
    r"%ProgramFiles(x86)%\cloudflared",
    r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
)
"""Where the installers put them. A running process never sees what an installer adds to PATH."""

APPROVAL = re.compile(r"https://(login|console)\.tailscale\.com/[\w/?=&%.-]+")
"""Tailscale prints this the first time, and waits until its user has agreed there."""

_CLOUDFLARE_ADVICE = {
    "429 Too Many": "Cloudflare has had too many requests from here. Try again in a few minutes.",
    "failed to request quick Tunnel": "Cloudflare could not be reached. Is this computer online?",
}
_TAILSCALE_ADVICE = {
    "Access denied": "Tailscale needs permission, once: run “sudo tailscale set --operator=$USER”.",
    "already exists": "Tailscale is already sharing something else from this computer.",
    "not enabled|not available": "Your Tailscale account does not allow this yet.",
    "stopped|logged out|failed to connect|not running": "Open Tailscale, sign in, and try again.",
}


@dataclass(frozen=True)
class Program:
    name: str
    title: str
    file: str
    arguments: tuple[str, ...]
    """The local address follows them."""
    address: re.Pattern[str]
    advice: dict[str, str]
    """By a pattern in what it printed before it stopped."""
    head_start: float = 0
    """Seconds before its address is first looked up."""

    def find(self) -> str | None:
        folders = [*os.get_exec_path(), *map(os.path.expandvars, FOLDERS)]
        path = os.pathsep.join(folder for folder in folders if Path(folder).is_absolute())
        # The macOS app's own program is “Tailscale”.
        return shutil.which(self.file, path=path) or shutil.which(self.file.title(), path=path)

    def advice_on(self, printed: str) -> str:
        found = (words for sign, words in self.advice.items() if re.search(sign, printed, re.I))
        return next(found, "")


def environment() -> dict[str, str]:
    # cloudflared takes its options from TUNNEL_*, and on macOS Tailscale would open its window.
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
    return {**kept, "TAILSCALE_BE_CLI": "1"}


_TS_NET = re.compile(r"^https://[a-z0-9.-]+\.ts\.net(?=/?$)")
PROGRAMS = {
    program.name: program
    for program in (
        Program(
            "cloudflare",
            "Cloudflare’s quick tunnel",
            "cloudflared",
            ("tunnel", "--config", str(Path(__file__).with_name("cloudflared.yml")), "--url"),
            # Its errors name api.trycloudflare.com.
            re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?=\s|$)"),
            _CLOUDFLARE_ADVICE,
            # A router that is asked for the name too soon denies it for the next half hour.
            head_start=15,
        ),
        # Without --bg, Tailscale shares only for as long as the program runs.
        Program("funnel", "Tailscale Funnel", "tailscale", ("funnel",), _TS_NET, _TAILSCALE_ADVICE),
        Program("tailnet", "Your tailnet", "tailscale", ("serve",), _TS_NET, _TAILSCALE_ADVICE),
    )
}
