"""Asking for a test, and wording its arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.wording import throw_against, workings
from tracker.model.fighter import Fighter
from tracker.model.text import Arg, Msg, Num, Sum, Term, msg
from tracker.systems.simulacres.names import ENERGIES, TESTS
from tracker.systems.simulacres.rules import boost, rolls
from tracker.systems.simulacres.rules.boost import Boost
from tracker.systems.simulacres.rules.profile import profile
from tracker.systems.simulacres.sheet.model import Value
from tracker.systems.simulacres.steps import energies
from tracker.systems.simulacres.steps.spending import Purpose

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

_PASSIVE = dict.fromkeys(("precision", "rapidite"), msg("only Puissance helps to resist"))


class Roll(Struct, frozen=True):
    faces: tuple[int, ...]
    needed: Sum
    margin: int | None
    """The MR, or None for a failure."""
    critical: bool = False
    """A critical success, or a critical failure."""
    speed: int = 0
    """The Rapidité that was put into winning a tie."""

    @property
    def passed(self) -> bool:
        return self.margin is not None

    @property
    def failure_margin(self) -> int:
        return rolls.failure_margin(self.faces, self.needed.total)

    @property
    def throw(self) -> Arg:
        """Such as `3+4 < 9`."""
        if not self.faces:
            return msg("Talent X")
        roll, value = sum(self.faces), self.needed.total
        equal = "≤" if self.passed else "≥"
        sign = equal if roll == value else "<" if roll < value else ">"
        return throw_against(self.faces, sign, self.needed)

    @property
    def word(self) -> Msg:
        """The book's word for the result, with its margin."""
        margin = self.failure_margin if self.margin is None else self.margin
        word, n = rolls.word_for(margin, passed=self.passed), Num(margin, self.needed.owner)
        if self.critical:
            word = msg("critical, {word}", word=word)
        if self.passed:
            return msg("{word}[[, MR {n}]]", word=word, n=n)
        return msg("{word}[[, ME {n}]]", word=word, n=n)


def terms_of(fight: Combat, fighter: Fighter, value: Value) -> list[Term]:
    """A value with all that follows the fighter into every test."""
    own = rolls.own_terms(fight.game.settings, profile(fighter), value)
    return own + fight.game.modifier_terms(fighter, "test")


def throw(fight: Combat, fighter: Fighter, question: str, name: Msg, terms: Sequence[Term]) -> Roll:
    """The two dice, and nothing else."""
    settings, needed = fight.game.settings, Sum(tuple(terms), fighter.id)
    value = Num(needed.total, fighter.id)
    if settings["succeed_on_equal"]:
        prompt = msg("{test}[[, {most} or less]]", test=name, most=value)
    else:
        prompt = msg("{test}[[, under {value}]]", test=name, value=value)
    faces = fight.ask.dice(fighter, question, prompt, 2, 6, rule="test")
    margin = rolls.margin(settings, faces, needed.total)
    critical = rolls.is_fumble(settings, faces) or (margin is not None and sum(faces) == 2)
    return Roll(faces, needed, margin, critical)


def lacks_dice(fight: Combat, fighter: Fighter, question: str) -> bool:
    """Whether this is a script that may roll nothing, and gives no dice for this roll."""
    return not (fight.live or fight.may_roll or fight.ask.has_dice(fighter, question))


def purpose_of(fight: Combat, value: Value, action: str = "", *, long: bool = False) -> Purpose:
    options = fight.game.settings["energy_options"]
    others = (boost.MARGIN, boost.CRITICAL, boost.TIES) if options else ()
    if value.passive:
        return Purpose("", others, _PASSIVE, long)
    return Purpose(action, others, ep_only=long)


def only(energy: str, why: Msg) -> Purpose:
    """A roll that just one Énergie can help."""
    return Purpose("", barred={key: why for key in ENERGIES if key != energy})


def full_test(
    fight: Combat,
    fighter: Fighter,
    question: str,
    name: Msg,
    value: Value,
    extra: Sequence[Term] = (),
    *,
    purpose: Purpose | None = None,
    needs_margin: bool = True,
) -> Roll:
    """Énergies, the two dice, then the dice that add to the margin. Nothing is told yet."""
    if value.hopeless:
        terms = [*terms_of(fight, fighter, value), *extra]
        # It cannot succeed, so it is only rolled if its dice were given.
        if not fight.ask.has_dice(fighter, question):
            return Roll((), Sum(tuple(terms), fighter.id), None)
        rolled = throw(fight, fighter, question, name, terms)
        return Roll((), rolled.needed, None)
    had = fight.fighter(fighter.id).tracks
    helped = energies.before_test(
        fight, fighter, question, purpose or purpose_of(fight, value), name
    )
    if fight.fighter(fighter.id).tracks != had:
        fight.then("fall", fighter.id)  # one who spends a last point makes the test first
    return boosted_test(fight, fighter, question, name, value, extra, helped, needs_margin)


def boosted_test(
    fight: Combat,
    fighter: Fighter,
    question: str,
    name: Msg,
    value: Value,
    extra: Sequence[Term],
    helped: Boost,
    needs_margin: bool = True,
) -> Roll:
    """As `full_test`, once the Énergies are settled."""
    settings = fight.game.settings
    terms = [*terms_of(fight, fighter, value), *extra, *helped.terms(settings)]
    roll = throw(fight, fighter, question, name, terms)
    if roll.margin is None:
        return roll
    widened, margin = helped[boost.CRITICAL], roll.margin
    if needs_margin and settings["critical_dice_in_any_test"]:
        # A script that tests Mêlée, Tir or Choc may be older than this rule, and must still run.
        if name not in TESTS.values() or not lacks_dice(fight, fighter, "critical"):
            margin += critical_bonus(fight, fighter, value.talent, roll.faces, widened)
        elif rolls.critical_dice(settings, value.talent, roll.faces, widened):
            text = msg("No critical dice were given for {who}: the MR gains none.", who=fighter)
            fight.say(text, "ruling", rule="criticals", private=True)
    if needs_margin:
        margin += margin_bonus(fight, fighter, helped)
    critical = rolls.is_critical(settings, value.talent, roll.faces, widened)
    return replace(roll, margin=margin, critical=critical, speed=helped[boost.TIES])


def critical_bonus(
    fight: Combat, fighter: Fighter, talent: int, faces: Sequence[int], widened: int
) -> int:
    """The total of the dice that a critical success adds to the margin, if it is one."""
    if not (count := rolls.critical_dice(fight.game.settings, talent, faces, widened)):
        return 0
    return sum(fight.ask.dice(fighter, "critical", msg("Critical"), count, 6, rule="criticals"))


def margin_bonus(fight: Combat, fighter: Fighter, helped: Boost) -> int:
    """The total of the dice that Puissance adds to the margin."""
    if not (count := helped[boost.MARGIN]):
        return 0
    prompt = boost.USES[boost.MARGIN]
    return sum(fight.ask.dice(fighter, "margin", prompt, count, 6, rule="energies"))


def tell(fight: Combat, fighter: Fighter, name: Msg, roll: Roll, rule: str) -> None:
    """The log's line for a test that the rules called for."""
    words: dict[str, Arg | Fighter] = {"who": fighter, "test": name, "roll": roll.throw}
    if roll.passed:
        line = msg("{who}, {test}: success[[ ({roll})]], {word}.", **words, word=roll.word)
    else:
        line = msg("{who}, {test}: failure[[ ({roll})]], {word}.", **words, word=roll.word)
    fight.say(line, "info", *workings(fighter, name, roll.needed), rule=rule)


def passes(
    fight: Combat,
    fighter: Fighter,
    question: str,
    name: Msg,
    value: Value,
    extra: Sequence[Term] = (),
    rule: str = "test",
    purpose: Purpose | None = None,
) -> bool:
    """Make and tell a test whose margin changes nothing."""
    roll = full_test(
        fight, fighter, question, name, value, extra, purpose=purpose, needs_margin=False
    )
    tell(fight, fighter, name, roll, rule)
    return roll.passed
