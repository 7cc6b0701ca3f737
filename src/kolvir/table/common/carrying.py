"""Carries the difference between two values over to a third."""

from typing import Any


def carry(old: Any, new: Any, onto: Any) -> tuple[Any, bool]:
    """`onto` with the change from `old` to `new`, and whether it had changed there too."""
    if onto in (old, new) or old == new:
        return (new if onto == old else onto), False
    if all(isinstance(value, dict) for value in (old, new, onto)):
        carried, clash = {}, False
        for key in {**onto, **new}:
            value, clashed = carry(old.get(key), new.get(key), onto.get(key))
            clash = clash or clashed
            if value is not None or (key in new and key in onto):
                carried[key] = value
        return carried, clash
    if all(isinstance(value, list) for value in (old, new, onto)):
        kept, added = list(onto), list(new)
        clash = False
        for item in old:
            if item in added:
                added.remove(item)
            elif item in kept:
                kept.remove(item)
            else:
                clash = True
        return kept + added, clash
    return new, True
