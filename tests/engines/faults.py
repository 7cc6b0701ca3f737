"""WebDriver cannot read a browser's console, so each page notes its own faults."""

from kolvir.web.assets import static_folder

NOTED = "return sessionStorage.faults ?? ''"
_NOTING = b"""
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, ({ message, reason, blockedURI, target }) => {
    const what = message ?? reason ?? blockedURI ?? target.src ?? target.href;
    sessionStorage.faults = `${sessionStorage.faults ?? ""}${kind}: ${what}\\n`;
  }, { capture: true });
}
"""


def note_faults():
    """Call it in the server. It adds to the script that every page runs first."""
    script = static_folder().assets["theme.js"]
    script.content = _NOTING + script.content
