"""Two small pictures for a fighter's sheet. They hold no word, so they need no translation."""

from tracker.model.fighter import Fighter
from tracker.systems.simulacres import table
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.rules.profile import in_hand
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps.blows import LAST_COLUMNS, LAST_READ

# Seen from behind, so that the fighter's left is on the reader's left.
_BODY = (
    "        O {tete}",
    "{bras_gauche:>6} /█\\ {bras_droit}",
    "        █ {torse}",
    "{jambe_gauche:>6} / \\ {jambe_droite}",
)


def body(fighter: Fighter) -> tuple[str, ...]:
    """What is left in each zone, in brackets behind cover."""
    if "pv" in fighter.tracks:
        return ()
    points = {}
    for zone in ZONES:
        text = f"{fighter.tracks[zone]}/{fighter.full[zone]}".replace("-", "−")
        points[zone] = f"[{text}]" if zone in fighter.sheet["cover"] else text
    return tuple(line.format_map(points) for line in _BODY)


def damage_strip(fighter: Fighter) -> tuple[str, ...]:
    """The weapon's columns of the damage table, with the cells of the last blow in brackets."""
    held, totals = in_hand(fighter, sheet_of(fighter)), fighter.marks.get(LAST_READ, {})
    columns = fighter.marks.get(LAST_COLUMNS) or held.damage.columns
    columns = {key: column for key, column in columns.items() if not table.is_fixed(column)}
    read = {key: table.row_of(columns[key], totals[key]) for key in columns if key in totals}
    rows = sorted({*range(len(table.ROW_ENDS)), *read.values()})
    names = [table.row_name(row) for row in rows]
    widths = [max(3, len(name)) for name in names]
    lines = [" ".join([" " * 6, *map(str.center, names, widths)])]
    for key, column in columns.items():
        cells = (
            ("[{}]" if row == read.get(key) else "{}").format(table.cell(column, row))
            for row in rows
        )
        lines.append(" ".join([f"{key.upper()} {column:<3}", *map(str.center, cells, widths)]))
    return tuple(line.rstrip() for line in lines)
