"""Setting styled text in columns and rows. A style is a theme's variable or a component class."""

from collections.abc import Iterable

from textual.content import Content

SIDES = 5
"""How many colours a theme has for the sides."""
GAP = Content("  ")
_NO_BREAK, _GLUE = "\N{NO-BREAK SPACE}", "\N{OPEN BOX}"


def styled(text: str, style: str = "") -> Content:
    """Text that is never read as markup."""
    return Content.styled(text, style) if style else Content(text)


def fit(content: Content, width: int) -> Content:
    """Exactly this wide: padded, or cut with an ellipsis."""
    return content.truncate(width, ellipsis=True, pad=True) if width > 0 else Content()


def to_right(content: Content, width: int) -> Content:
    return content.pad_left(max(0, width - content.cell_length))


def widest(contents: Iterable[Content]) -> int:
    return max((each.cell_length for each in contents), default=0)


def separated(separator: Content, parts: Iterable[Content]) -> Content:
    """As `separator.join`, which counts one separator too many once that has been measured."""
    return Content(separator.plain, list(separator.spans)).join(parts)


def stacked(rows: Iterable[Content]) -> Content:
    return Content("\n").join(rows)


def wrap(
    content: Content, width: int, *, lead: Content | None = None, hang: int = 2
) -> list[Content]:
    """Rows that start with `lead`, and are then indented by its width, or else by `hang`."""
    lead = lead or Content()
    if lead.cell_length + content.cell_length <= width and "\n" not in content.plain:
        return [lead + content]
    indent = lead.cell_length or hang
    # Textual would break at a no-break space, and start a French row with a colon.
    glued = _replaced(content, _NO_BREAK, _GLUE).wrap(max(4, width - indent))
    first, *others = (_replaced(each, _GLUE, _NO_BREAK) for each in glued)
    return [lead + first.rstrip(), *(each.rstrip().pad_left(indent) for each in others)]


def _replaced(content: Content, old: str, new: str) -> Content:
    return Content(content.plain.replace(old, new), list(content.spans))


def packed(items: Iterable[Content], width: int, gap: Content = GAP) -> list[Content]:
    """As many items on each row as fit, with none split between two rows unless it must be."""
    rows: list[Content] = []
    for item in items:
        if rows and rows[-1].cell_length + gap.cell_length + item.cell_length <= width:
            rows[-1] = Content.assemble(rows[-1], gap, item)
        else:
            rows += wrap(item, width)
    return rows


def short_name(name: str, width: int) -> str:
    """A name that must be cut keeps its number, since that is what tells it from the others."""
    if Content(name).cell_length <= width:
        return name
    stem, _, number = name.rpartition(" ")
    if stem and number.isdecimal() and width > len(number) + 3:
        return f"{fit(Content(stem), width - len(number) - 1).plain} {number}"
    return fit(Content(name), width).plain


def side_colour(index: int) -> str:
    return f"$side-{index % SIDES + 1}"


def grade(level: int, word: str) -> Content:
    """How hard an encounter is, from 1 to 4: `●●○○ even`."""
    colours = ("$success", "$primary", "$warning", "$error")
    return styled(f"{'●' * level}{'○' * (len(colours) - level)} {word}", colours[level - 1])


def health_colour(left: int, full: int) -> str:
    return "$success" if 3 * left >= 2 * full else "$warning" if 3 * left >= full else "$error"
