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
        return _in_place(old, new, onto) or _by_item(old, new, onto)
    return new, True


def _in_place(old: list[Any], new: list[Any], onto: list[Any]) -> tuple[list[Any], bool] | None:
    """Items that were only edited keep their places, which may mean something."""
    edited = [at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b]
    moved = any(new[at] == old[other] for at in edited for other in edited)
    if len(old) != len(new) or moved or any(onto[at : at + 1] != [old[at]] for at in edited):
        return None
    return [new[at] if at in edited else item for at, item in enumerate(onto)], False


def _by_item(old: list[Any], new: list[Any], onto: list[Any]) -> tuple[list[Any], bool]:
    kept, added = list(onto), list(new)
    clash = False
    for item in old:
        if item in added:
            added.remove(item)
        elif item in kept:
            kept.remove(item)
        else:
            clash = True
    only_reordered = not added and len(old) == len(new)
    return kept + added, clash or only_reordered
