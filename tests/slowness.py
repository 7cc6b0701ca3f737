"""Which tests `-m "not slow"` leaves out: those that use something slow, by whatever way.

A test uses the names in its code, in its fixtures', and in that of the test helpers they name.
`@pytest.mark.slow` marks any other, and `@pytest.mark.quick` keeps one in.
"""

import inspect
from functools import cache
from types import CodeType

from tests.sitting import seed_ids

_SLOW = {
    # Browsers, servers and other processes
    *("browser", "postgres", "Site", "Fork", "subprocess"),
    # Random play, and crawls of every page
    *("Random", "Monkey", "Worlds", "TwoWorlds", "crawl"),
    # The web application
    "web",
}
_SLOW_FOLDERS = {"crashing", "discord", "engines", "fuzzing", "mail", "printing", "reach", "store"}


def is_slow(item):
    if item.get_closest_marker("quick"):
        return False
    if item.get_closest_marker("browser") or item.path.parent.name in _SLOW_FOLDERS:
        return True
    if hasattr(item.function, "hypothesis") or _SLOW.intersection(item.fixturenames):
        return True
    if "postgresql" in item.name:
        return True
    fixtures = [one[-1].func for one in item._fixtureinfo.name2fixturedefs.values()]
    return any(map(_reaches_slow, [item.function, *fixtures]))


@cache
def _reaches_slow(start):
    # Every test has its ids seeded, which is no random play.
    seen, queue = {seed_ids}, [start]
    while queue:
        if (helper := queue.pop()) in seen:
            continue
        seen.add(helper)
        if inspect.isclass(helper):
            queue += filter(_is_helper, [*helper.__bases__, *vars(helper).values()])
        elif inspect.isfunction(function := inspect.unwrap(helper)) and _is_helper(function):
            names = _names_in(function.__code__)
            if names & _SLOW:
                return True
            queue += filter(_is_helper, map(function.__globals__.get, names))
    return False


def _is_helper(thing):
    is_code = inspect.isfunction(thing) or inspect.isclass(thing)
    return is_code and thing.__module__.startswith("tests.")


@cache
def _names_in(code):
    inner = (_names_in(one) for one in code.co_consts if isinstance(one, CodeType))
    return frozenset(code.co_names).union(*inner)
