"""The system's own WebKit and Firefox, driven by Selenium. Playwright drives only its own."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsing import missing

PATIENCE = 40
_PREFERENCES = {
    "marionette.port": 0,
    # Firefox can look up no name, and has nothing of its own to fetch or report.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "telemetry.fog.test.localhost_port": -1,
    # Each further process costs time to start.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "layout.frame_rate": 20,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
}
# Each browser's toolbar would keep its window wider than a phone.
_BARE_WINDOW = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"
_NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }"
# Selenium's names for the commands that Marionette calls otherwise.
_RENAMED = {
    "get": "Navigate",
    "goBack": "Back",
    "clickElement": "ElementClick",
    "sendKeysToElement": "ElementSendKeys",
    "w3cExecuteScript": "ExecuteScript",
    "w3cGetActiveElement": "GetActiveElement",
    "screenshot": "TakeScreenshot",
}


def _program(package, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(names[0], f"Debian has it in the package {package}.")


def _start(stack, arguments, **options):
    process = stack.enter_context(subprocess.Popen(arguments, **options))
    stack.callback(process.terminate)
    return process


def _write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def _own_home(folder):
    homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    alone = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
    return {**os.environ, **dict.fromkeys(homes, str(folder)), **alone}


@contextmanager
def webkit(folder):
    program = _program("webkit2gtk-driver", "WebKitWebDriver")
    xvfb = [_program("xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    _write(folder / "gtk-3.0" / "gtk.css", _NARROW_TOOLBAR)
    with ExitStack() as stack:
        display = _start(stack, [*xvfb, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True)
        env = _own_home(folder) | {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            # With no graphics card, WebKit would imitate one.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        # Given the program's path, Selenium does not run its Manager, which goes online.
        service = webdriver.WebKitGTKService(program, env=env)
        yield stack.enter_context(webdriver.WebKitGTK(options, service))


@contextmanager
def firefox(folder):
    program = _program("firefox-esr", "firefox-esr", "firefox")
    profile = folder / "profile"
    _write(profile / "chrome" / "userChrome.css", _BARE_WINDOW)
    lines = (f'user_pref("{name}", {json.dumps(to)});\n' for name, to in _PREFERENCES.items())
    _write(profile / "user.js", "".join(lines))
    # With the first of these, Firefox stops rather than connect to another machine.
    env = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    arguments = [program, "--headless", "--no-remote", "--marionette", "--profile", profile]
    with ExitStack() as stack:
        _start(stack, arguments, env=_own_home(folder) | env)
        named = profile / "MarionetteActivePort"
        port = WebDriverWait(named, PATIENCE, 0.1, [FileNotFoundError]).until(Path.read_text)
        line = stack.enter_context(socket.create_connection(("127.0.0.1", int(port)), PATIENCE))
        marionette = Marionette(stack.enter_context(line.makefile("rwb")))
        yield webdriver.Remote(marionette, options=ArgOptions())


class Marionette:
    """Carries Selenium's commands over Firefox's own protocol, as Debian has no geckodriver."""

    def __init__(self, stream):
        self._stream = stream
        self._read()

    def execute(self, command, parameters):
        name = _RENAMED.get(command, command[0].upper() + command[1:])
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        if error:
            return {"status": error["error"], "value": {"message": error["message"]}}
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def _read(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))
