"""Each step under its id. Saves hold these ids, so one that exists never changes."""

from collections.abc import Callable, Mapping

from tracker.systems.simulacres.steps import (
    blows,
    casting,
    healing,
    offers,
    passe,
    poison,
    rulings,
    spells,
    time,
    wounds,
)

STEPS: Mapping[str, Callable[..., None]] = {
    "offer": offers.offer,
    "engage": passe.engage,
    "prepare": offers.prepare,
    "test": passe.combat_test,
    "compare": passe.compare,
    "strike": blows.strike,
    "land": wounds.land,
    "close": wounds.close,
    "shock": wounds.shock,
    "fall": wounds.fall_if_spent,
    "trial": rulings.trial,
    "choose-spell": casting.choose_spell,
    "chant": casting.chant,
    "cast-now": casting.cast_now,
    "cast": spells.cast,
    "resist": spells.resist,
    "work": spells.work,
    "poison": poison.poison,
    "aid": healing.aid,
    "diagnose": healing.diagnose,
    "therapy": healing.therapy,
    "bleed": time.bleed,
    "clock": time.clock,
    "wait": time.wait,
    "recover": time.recover,
    "mend": time.mend,
}
