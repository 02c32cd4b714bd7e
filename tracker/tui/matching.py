"""How well a few typed letters match a name. The palette and every search rank by it."""

from textual.fuzzy import FuzzySearch

from tracker.model.names import fold_name

EXACT, START, WORDS, SCATTERED = 4.0, 3.0, 2.0, 1.0
_fuzzy = FuzzySearch()


def score(typed: str, label: str, aside: str = "") -> float:
    """0 for no match. Letters scattered through the label score under SCATTERED.

    Case and accents do not count.
    """
    wanted, label, aside = fold_name(typed), fold_name(label), fold_name(aside).lstrip(":")
    wanted = wanted.removeprefix(":") if aside else wanted  # a command, typed as it is shown
    if not wanted or wanted in (label, aside):
        return EXACT
    if label.startswith(wanted) or aside.startswith(wanted):
        return START
    if all(word in f"{label} {aside}" for word in wanted.split()):
        return WORDS
    fuzzy = _fuzzy.match(wanted, label)[0]
    return fuzzy / (fuzzy + 1)
