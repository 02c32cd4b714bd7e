"""A fight plays to its end under the edition of our rules that it began with.

Edition 2 follows a second reading of the source. A save with no edition is of the first.
"""

from tracker.model.fighter import Data

EDITION = 2

FIRST_EDITION_SETTINGS: Data = {
    "bare_hands_roll": "competence",
    "embuscade_reaches": False,
    "surprise_reaches": False,
    "charge_metres": 0,
    "vista_cancels_embuscade": False,
    "vista_cancels_hindrance": False,
    "morale": False,
}
"""The values under which the newer settings play as the first edition did."""

NEWER_WEAPONS = frozenset(("nunchaku", "fleau-du-diable", "pistolet", "mousquet", "arquebuse"))
"""A GM may have written a weapon of one of these names before we did."""

_NEWER_LABELS = {
    "technique": {
        "Hast 5": "Polearm Technique",
        "Haches 5": "Axe Technique",
        "Empoignade 5": "Wrestling Technique",
    },
    "family": {
        "lames-courtes": "lames courtes",
        "lames-longues": "lames longues",
        "fleaux": "fléaux",
    },
}


def edition_of(rules: Data) -> int:
    return int(rules.get("edition", 1))


def label_today(kind: str, label: str) -> str:
    """Some built-in names were hard to read. An old save shows the new ones too."""
    return _NEWER_LABELS.get(kind, {}).get(label, label)
