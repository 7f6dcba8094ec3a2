"""Finds the name that a mistyped one was meant to be."""

_MAX_EDITS = 2

def _edit_distance(a, b):
    """Counts the insertions, deletions, replacements and swaps of neighbours that turn a into b."""
    rows = [list(range(len(b) + 1))]
    for i in range(len(a)):
        row = [i + 1]
        for j in range(len(b)):
            edits = min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + int(a[i] != b[j]))
            if i and j and a[i] == b[j - 1] and a[i - 1] == b[j]:
                edits = min(edits, rows[i - 1][j - 1] + 1)
            row.append(edits)
        rows.append(row)
    return rows[-1][-1]

def closest(text, names):
    """Picks the name nearest to text.

    Args:
        text: what the user wrote.
        names: the valid names.

    Returns:
        A name, or None if none is near. Among equals, one made of the same characters wins, then the first.
    """
    ranked = [
        (_edit_distance(text, name), int(sorted(text.elems()) != sorted(name.elems())), index, name)
        for index, name in enumerate(names)
    ]
    near = [entry for entry in ranked if entry[0] <= _MAX_EDITS]
    return min(near)[-1] if near else None
