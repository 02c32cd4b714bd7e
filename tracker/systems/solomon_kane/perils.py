"""The perils, each with its test and what can make it harder."""

from collections.abc import Mapping

from msgspec import Struct

from tracker.model.text import Msg, Term, msg

TRAPPED = "piege"
NAVIGATOR = "navigateur-chevronne"
"""The Fortune that always bears on a storm."""
PANIC = Term(-2, msg("panic"), "perils")

CIRCUMSTANCES: Mapping[str, Term] = {
    TRAPPED: Term(0, msg("trapped"), "perils"),
    "pire-tempete": Term(-2, msg("worst of storms"), "perils"),
    "climat-extreme": Term(-2, msg("extreme weather"), "perils"),
    "contre-coureur": Term(-2, msg("against a Coureur des Bois"), "perils"),
    "distrait": Term(-1, msg("distracted, tired or drunk"), "perils"),
    "endormi": Term(-2, msg("asleep"), "perils"),
}


class Peril(Struct, frozen=True):
    label: Msg
    trait: str
    circumstances: tuple[str, ...] = ()
    tires: bool = False
    """A failure brings one more fatigue."""


PERILS: Mapping[str, Peril] = {
    "chute": Peril(msg("Fall"), "rapidite"),
    "avalanche": Peril(msg("Avalanche"), "rapidite"),
    "accident": Peril(msg("Accident"), "rapidite"),
    "incendie": Peril(msg("Fire"), "rapidite", (TRAPPED,)),
    "noyade": Peril(msg("Drowning"), "endurance"),
    "fumee": Peril(msg("Smoke"), "endurance"),
    "tempete": Peril(msg("Storm on deck"), "rapidite", ("pire-tempete",)),
    "effort": Peril(
        msg("Hours of marching, fighting, swimming or climbing"),
        "endurance",
        ("climat-extreme",),
        tires=True,
    ),
    "insomnie": Peril(msg("No sleep"), "endurance", tires=True),
    "faim": Peril(msg("Hunger"), "endurance"),
    "soif": Peril(msg("Thirst"), "endurance"),
    "torture": Peril(msg("Torture"), "endurance"),
    "vigilance": Peril(
        msg("Noticing someone"), "instinct", ("contre-coureur", "distrait", "endormi")
    ),
    "faiblesse": Peril(msg("Resisting a weakness"), "volonte"),
    "nakari": Peril(msg("Nakari's seduction"), "volonte"),
}
