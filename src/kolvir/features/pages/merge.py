"""Two people's edits of one text, put together so that neither loses a line."""

from difflib import SequenceMatcher


def merge_text(seen: str, sent: str, held: str) -> tuple[str, bool]:
    """`held` with the change from `seen` to `sent`, and whether both changed the same lines.

    Where they did, both versions are kept, the earlier first.
    """
    if held in (seen, sent) or sent == seen:
        return (sent if held == seen else held), False
    base, ours, theirs = (text.split("\n") if text else [] for text in (seen, sent, held))
    in_ours, in_theirs = _unchanged(base, ours), _unchanged(base, theirs)
    fixed = [(at, in_ours[at], in_theirs[at]) for at in in_ours if at in in_theirs]
    lines: list[str] = []
    clash, (b, o, t) = False, (0, 0, 0)
    for next_b, next_o, next_t in [*fixed, (len(base), len(ours), len(theirs))]:
        was, new, other = base[b:next_b], ours[o:next_o], theirs[t:next_t]
        if other in (was, new) or new == was:
            lines += new if other == was else other
        else:
            lines += [*other, *[""] * bool(other and new), *new]
            clash = True
        lines += base[next_b : next_b + 1]
        b, o, t = next_b + 1, next_o + 1, next_t + 1
    return "\n".join(lines), clash


def _unchanged(base: list[str], edited: list[str]) -> dict[int, int]:
    """Where each line that was left alone now stands."""
    blocks = SequenceMatcher(None, base, edited).get_matching_blocks()
    return {a + step: b + step for a, b, size in blocks for step in range(size)}
