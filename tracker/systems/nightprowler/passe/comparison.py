"""Two dice against two thresholds. Plain numbers in and out, so that the odds can use it too."""

from msgspec import Struct

from tracker.model.fighter import Data

D20 = 20


class Reading(Struct, frozen=True, cache_hash=True):
    """How this table reads a die."""

    margin: bool
    equal_succeeds: bool
    criticals: bool
    precision_cost: int

    @classmethod
    def of(cls, settings: Data) -> "Reading":
        margin = settings["qualite"] == "margin"
        return cls(
            margin, settings["equal_succeeds"], settings["criticals"], settings["precision_cost"]
        )

    def qualite(self, die: int, threshold: int) -> int:
        """0 for a failure."""
        if self.criticals and die in (1, D20):
            success = die == 1
        else:
            success = die < threshold + self.equal_succeeds
        if not success:
            return 0
        return max(1, threshold - die + 1) if self.margin else die


class Stance(Struct, frozen=True):
    """What one fighter brings to one comparison."""

    threshold: int
    ca: int = 0
    feint: int = 0
    """On the other's threshold, if this side's die succeeds."""
    qualite: int = 0
    """Added to this side's success."""
    opening: int = 0
    """Added to the other's success, if this side's die fails."""


class Throw(Struct, frozen=True):
    die: int
    feinted: int
    """What the other's Feinte did to this side's threshold."""
    plain: int
    """The qualité before any bonus."""
    qualite: int


class Comparison(Struct, frozen=True):
    a: Throw
    b: Throw | None
    winner: int | None
    """0 for the first fighter and 1 for the second."""
    ecart: int = 0
    """0 for a win by Précision."""

    def ecart_of(self, index: int) -> int | None:
        """What that fighter won by, or None without a win."""
        return self.ecart if self.winner == index else None


def unopposed(reading: Reading, stance: Stance, die: int) -> Comparison:
    plain = reading.qualite(die, stance.threshold)
    qualite = plain and plain + stance.qualite
    return Comparison(Throw(die, 0, plain, qualite), None, 0 if qualite else None, qualite)


def compare(reading: Reading, a: Stance, b: Stance, die_a: int, die_b: int) -> Comparison:
    on_a = b.feint if b.feint and reading.qualite(die_b, b.threshold) else 0
    on_b = a.feint if a.feint and reading.qualite(die_a, a.threshold) else 0
    plain_a = reading.qualite(die_a, a.threshold + on_a)
    plain_b = reading.qualite(die_b, b.threshold + on_b)
    first = plain_a and plain_a + a.qualite + (0 if plain_b else b.opening)
    second = plain_b and plain_b + b.qualite + (0 if plain_a else a.opening)
    winner = None
    if first != second:
        winner = int(second > first)
    elif first and a.ca != b.ca and max(a.ca, b.ca) >= reading.precision_cost:
        winner = int(b.ca > a.ca)
    throws = Throw(die_a, on_a, plain_a, first), Throw(die_b, on_b, plain_b, second)
    return Comparison(*throws, winner, abs(first - second))
