"""A fault in a rulebook costs one part of a page. The rest, which can set it right, is kept."""

import logging
from collections.abc import Callable
from typing import TypeVar

from kolvir.store.errors import StoreError

T = TypeVar("T")

_log = logging.getLogger(__name__)


def or_default(make: Callable[[], T], otherwise: T) -> T:
    """What `make` returns or, after logging its error, `otherwise`."""
    try:
        return make()
    except StoreError:
        raise
    except Exception:
        _log.exception("Could not draw part of a page")
        return otherwise
