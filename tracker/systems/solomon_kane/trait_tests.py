"""The shared `test` command in this game: 2d6 at or under a Trait, with Fortunes and fury."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.trials import Outcome, Stat, StatId, Trials
from tracker.engine.wording import throw_against, workings
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, unknown
from tracker.model.state import State
from tracker.model.text import Sum, Term, msg
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.fortunes import fortune_offers, fortune_terms
from tracker.systems.solomon_kane.names import ALL_TRAITS, EFFECTS
from tracker.systems.solomon_kane.rolls import needed_for, roll_under


class TraitTests(Trials):
    game: Game
    dice = (2, 6)
    rule = "test"
    modifiers = rules.FEATS

    def stats(self, fighter: Fighter) -> Sequence[Stat]:
        traits = rules.traits(fighter)
        return [Stat(key, label, traits[key]) for key, label in ALL_TRAITS.items() if key in traits]

    def check_stat(self, word: str) -> None:
        if not find_id(word, ALL_TRAITS):
            raise unknown(msg("unknown stat"), word, ALL_TRAITS)

    def able(self, group: Sequence[Fighter], word: StatId) -> Sequence[Fighter]:
        """When a side is tested, only those who have the Trait roll: its people or its ships."""
        if isinstance(word, int):
            return group
        return [each for each in group if find_id(word, rules.traits(each))]

    def value(self, state: State, fighter: Fighter, stat: StatId, extra: Sequence[Term]) -> Sum:
        return needed_for(self.game, state, fighter, stat, extra)

    def roll(
        self, fight: Fight[Any], fighter: Fighter, stat: StatId, extra: Sequence[Term]
    ) -> Outcome:
        if rules.needs_no_roll(rules.profile(fighter), stat):
            return Outcome(0, EFFECTS["fureur"])
        extra = [*extra, *_claim_fortunes(fight, fighter)]
        name, needed = self.name(fighter, stat), self.value(fight.state, fighter, stat, extra)
        faces = roll_under(fight, fighter, str(stat), name, needed).faces
        score = self.score(faces, needed.total)
        roll = throw_against(faces, ">" if score is None else "≤", needed)
        return Outcome(score, roll, workings(fighter, name, needed), faces=faces)

    def scores(
        self, state: State, fighter: Fighter, stat: StatId, extra: Sequence[Term]
    ) -> Mapping[int | None, Fraction]:
        if rules.needs_no_roll(rules.profile(fighter), stat):
            return {0: Fraction(1)}
        return super().scores(state, fighter, stat, extra)

    def beats(self, score: int | None, other: int | None) -> bool:
        by_margin = self.game.settings["opposed_by_margin"]
        return super().beats(score, other) and (other is None or by_margin)


def _claim_fortunes(fight: Fight[Any], fighter: Fighter) -> list[Term]:
    prompt, taken = msg("{who}: what bears on the test?", who=fighter), list[str]()
    while (offers := fortune_offers(fighter, taken)) and (
        offer := fight.ask.offer("factors", prompt, offers)
    ):
        taken.append(offer.id)
    return fortune_terms(fighter, taken)
