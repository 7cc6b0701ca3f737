"""A three-way merge: the difference between two values, applied to a third."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from kolvir.core.facts import Impossible
from kolvir.core.values import V


def merge_sheet(old: V, new: V, onto: V) -> tuple[V, bool]:
    """`merge` for a sheet, whose parts may each be sound and yet make no sense together."""
    was, sent, held = (sheet.model_dump(mode="json") for sheet in (old, new, onto))
    carried, clash = merge(was, sent, held)
    with suppress(ValidationError):
        return type(new).model_validate(carried), clash
    with suppress(ValidationError):
        return type(new).model_validate(held | {k: v for k, v in sent.items() if v != was[k]}), True
    raise Impossible(
        "This change makes no sense together with the others on that sheet. Write it again, "
        "or show its player the whole true sheet or nothing."
    )


def merge(old: Any, new: Any, onto: Any) -> tuple[Any, bool]:
    """`onto` with the change from `old` to `new`, and whether it had changed there too."""
    if onto in (old, new) or old == new:
        return (new if onto == old else onto), False
    if all(isinstance(value, dict) for value in (old, new, onto)):
        carried, clash = {}, False
        for key in {**onto, **new}:
            value, clashed = merge(old.get(key), new.get(key), onto.get(key))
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
    added, gone = _without(new, old), _without(old, new)
    theirs = _without(onto, old)
    kept, clash = list(onto), not added and not gone
    for item in gone:
        held = item if item in kept else _namesake(item, theirs)
        edited = _namesake(item, added)
        if held is None:
            clash = True
        elif edited is None:
            kept.remove(held)
            clash = clash or held != item
        else:
            kept[kept.index(held)], clashed = merge(item, edited, held)
            added.remove(edited)
            clash = clash or clashed
        theirs = _without(theirs, [held])
    for item in added:
        held = item if item in theirs else _namesake(item, theirs)
        if held is None:
            kept.append(item)
        else:
            # Both added it, and it is had once.
            kept[kept.index(held)] = item
            theirs.remove(held)
            clash = clash or held != item
    return kept, clash


def _without(items: list[Any], others: list[Any]) -> list[Any]:
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _namesake(item: Any, items: list[Any]) -> Any:
    """Another version of the same entry, or None."""
    name = item.get("name") if isinstance(item, dict) else None
    return next((one for one in items if name and one.get("name") == name), None)
