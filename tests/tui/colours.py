"""A screen as a file of text, colours included.

A snapshot is the screen's text, then the same screen with a letter for the style of each cell,
then what each letter stands for. So a diff shows what has moved, and what has changed colour.
"""

from string import ascii_letters, digits

from rich.cells import cell_len

LETTERS = ascii_letters + digits + "".join(map(chr, range(0x3B1, 0x3CA)))


def snapshot_of(strips):
    cells = [[look for segment in strip for look in _looks(segment)] for strip in strips]
    looks = sorted({look for row in cells for look in row} - {""})
    letters = {"": " "} | dict(zip(looks, LETTERS[: len(looks)], strict=True))
    parts = (
        [strip.text for strip in strips],
        ["".join(letters[look] for look in row) for row in cells],
        [f"{letters[look]} {look}" for look in looks],
    )
    return "----\n".join("".join(row.rstrip() + "\n" for row in part) for part in parts)


def _looks(segment):
    """For each cell, its style in words. That of a blank counts only if it can be seen."""
    style = segment.style
    if style is None:
        return [""] * segment.cell_length
    ink, paper = (e.name if e and not e.is_default else "" for e in (style.color, style.bgcolor))
    flags = [name for name in ("bold", "italic", "underline", "reverse") if getattr(style, name)]
    look = " ".join(filter(None, (ink, paper and f"on {paper}", *flags)))
    blank = look if style.reverse or style.underline else paper and f"on {paper}"
    return [blank if each == " " else look for each in segment.text for _ in range(cell_len(each))]
