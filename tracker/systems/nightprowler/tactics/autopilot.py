"""Nightprowler for the autopilot: the payoffs of a Passe, and what to say after the reveal."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from tracker.engine.tactics import NEVER, Payoffs, Tactics, Temper
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.systems.nightprowler.odds.forecaster import Forecaster, Spends
from tracker.systems.nightprowler.passe import offers
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.options import unusable
from tracker.systems.nightprowler.passe.referee import Referee
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import ATTITUDES, Cost, Technique
from tracker.systems.nightprowler.tactics.matchup import Foresight, Matchup, must_approach
from tracker.systems.nightprowler.tactics.worth import CERCLES, Stakes

MOST_WATCHED = 3
"""Of the others who are on him, how many he keeps in mind."""
_MOST_KNOWN = 20_000
_LEFT_TO_THE_GM = ("bluff", "ruse", "epargner", "let-go")
_UNWEIGHED = ("coup-bas", "manoeuvre", "epargner")


class NightprowlerTactics(Tactics):
    game: Referee

    def __init__(self, game: Referee) -> None:
        super().__init__(game)
        self._foresight = Foresight(Forecaster(game.catalogue, game.settings))
        self._known: dict[Hashable, Payoffs] = {}

    def payoffs(
        self, state: State, fighter: Fighter, legal: Sequence[Choice], temper: Temper
    ) -> Payoffs | None:
        if not (target := state.target_of(fighter)):
            return None
        passe, replies = self.game.passe(state), self._replies(state, fighter, target)
        scene = passe.scene
        key = (
            temper,
            _may_react(passe, fighter, target),
            tuple(each.id for each in legal),
            tuple(each and each.id for each in replies),
            *(self._foresight.position(scene, fighter, foe) for foe in _foes(scene, fighter)),
        )
        if (known := self._known.get(key)) is None:
            if len(self._known) >= _MOST_KNOWN:
                self._known = {}
            known = self._known[key] = self._weigh(passe, fighter, legal, replies, temper)
        return known

    def _weigh(
        self,
        passe: Passe,
        fighter: Fighter,
        legal: Sequence[Choice],
        replies: Sequence[Technique | None],
        temper: Temper,
    ) -> Payoffs:
        techniques = self.game.catalogue.techniques
        duel, *others = self._matchups(passe.scene, fighter, temper)
        own = [techniques[each.id] for each in legal]
        plain = techniques["offensive"]
        threats = [each for each in others if not unusable(passe.scene, each.foe, plain)]
        savings = [temper.dealt * _price(passe, duel.theirs, each) for each in replies]
        rows = []
        for his in own:
            aside = sum(each.outcome(his, plain) for each in threats)
            aside -= temper.thrift * _price(passe, duel.own, his)
            cells = zip(replies, savings, strict=True)
            rows.append([duel.outcome(his, theirs) + saved + aside for theirs, saved in cells])
        quicker = _may_react(passe, fighter, duel.foe)
        if quicker == "he":
            rows = _with_reactions(rows, own, temper.thrift)
        elif quicker == "foe":
            rows = _seen_by_the_foe(_with_reactions(_seen_by_the_foe(rows), replies, 1))
        # A lost Technique would stop the table to ask the GM what it does.
        return [[NEVER] * len(row) if his.lost else row for his, row in zip(own, rows, strict=True)]

    def answer(
        self, state: State, fighter: Fighter, question: Question, temper: Temper
    ) -> Choice | None:
        passe, target = self.game.passe(state), state.target_of(fighter)
        scene = passe.scene
        offered = {each.id: each for each in question.choices if not each.refusal}
        if "dernier-souffle" in offered:
            return offered["dernier-souffle"]
        if target and question.id == "gain":
            return offered.get(self._matchups(scene, fighter, temper)[0].gain)
        if target and question.id == "drain":  # his last CS would buy a Dernier souffle
            return offered["cs"] if target.tracks["cs"] == 1 else None
        if question.kind != "offers":
            return None
        # A Réaction comes first, since it takes back what was tied to the old option.
        reactions = [each for each in question.choices if each.verb == "react"]
        if reaction := self._best_offer(passe, fighter, reactions, temper):
            return reaction
        if target and "coup-bas" in offered and not target.has("coup-bas"):
            return offered["coup-bas"]
        if (
            target
            and "sprint" in offered
            and temper.dealt
            and must_approach(scene, fighter, target)
        ):
            return offered["sprint"]
        settled = (*_LEFT_TO_THE_GM, "coup-bas", "sprint")
        spends = [
            each for each in question.choices if each.verb == "use" and each.id not in settled
        ]
        return self._best_offer(passe, fighter, spends, temper)

    def appeal(self, state: State, fighter: Fighter, foe: Fighter, temper: Temper) -> float:
        scene = self.game.scene(state)
        hindrances = 0.5 * scene.out_of_reach(fighter, foe) + 2 * must_approach(scene, fighter, foe)
        return super().appeal(state, fighter, foe, temper) - hindrances

    def _matchups(self, scene: Scene, fighter: Fighter, temper: Temper) -> list[Matchup]:
        foes = _foes(scene, fighter)
        return [Matchup(self._foresight, scene, fighter, foe, temper) for foe in foes]

    def _replies(self, state: State, fighter: Fighter, foe: Fighter) -> list[Technique | None]:
        """What the foe may pick. If he faces another, only his Attitude matters."""
        if self.game.why_no_pick(state, foe):
            return [None]
        techniques = self.game.catalogue.techniques
        legal = [techniques[each.id] for each in self.game.options(state, foe) if not each.refusal]
        facing = foe.target == fighter.id
        return [e for e in legal if not e.lost and (facing or e.id in ATTITUDES)] or [*legal]

    def _best_offer(
        self, passe: Passe, fighter: Fighter, choices: Sequence[Choice], temper: Temper
    ) -> Choice | None:
        """The one that gains the most over its price, now that every option is known."""
        if not choices or not (matchups := self._matchups(passe.scene, fighter, temper)):
            return None
        stakes = matchups[0].own
        his, declared = passe.option(fighter), passe.spends(fighter)

        replies = [
            (each, passe.option(each.foe), _against(fighter, _amounts(passe, each.foe)))
            for each in matchups
        ]

        def outcome(option: Technique | None, spends: dict[str, int]) -> float:
            return sum(
                each.outcome(option, theirs, (_against(each.foe, spends), their_spends))
                for each, theirs, their_spends in replies
            )

        def worth_of(choice: Choice) -> float:
            if choice.verb == "react":
                option = self.game.catalogue.techniques[choice.id]
                price = _reaction_price(option) + _price(passe, stakes, option)
                if not passe.settings["pay_abandoned"]:
                    price -= _price(passe, stakes, his)
                return outcome(option, spent) - temper.thrift * price
            offer = next(
                each
                for each in offers.offers_to(passe, fighter, 0)
                if (each.id, each.amount) == (choice.id, choice.amount)
            )
            owed = [*(each["cost"] for each in declared.values()), his.price(first) if his else {}]
            price = stakes.price(_total([*owed, offer.cost])) - stakes.price(_total(owed))
            more = {offer.key or offer.id: offer.amount or 1}
            return outcome(his, spent | more) - temper.thrift * price

        spent, first = _amounts(passe, fighter), passe.scene.first_passe
        worths = [worth_of(choice) for choice in choices]
        return choices[worths.index(max(worths))] if max(worths) > outcome(his, spent) else None


def _foes(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """His target, then the others who are on him."""
    others = [each for each in scene.aiming_at.get(fighter.id, ()) if each.id != fighter.target]
    return [each for each in (scene.target(fighter), *others[:MOST_WATCHED]) if each]


def _may_react(passe: Passe, fighter: Fighter, foe: Fighter) -> Literal["he", "foe", ""]:
    if not offers.cannot_react(passe, fighter):
        return "he"
    return "foe" if foe.target == fighter.id and not offers.cannot_react(passe, foe) else ""


def _price(passe: Passe, stakes: Stakes, option: Technique | None) -> float:
    """Of what he pays whatever the dice say."""
    if not option or not (option.cost or option.first_cost) or option.pay_on_second:
        return 0
    return stakes.price(option.price(passe.scene.first_passe))


def _reaction_price(option: Technique) -> float:
    return option.reaction_cost * CERCLES["ci"]


def _with_reactions(
    rows: list[list[float]], options: Sequence[Technique | None], thrift: float
) -> list[list[float]]:
    """One who may react never does worse than his best Attitude, less the CI."""
    fallbacks = [
        [gain - thrift * _reaction_price(option) for gain in row]
        for option, row in zip(options, rows, strict=True)
        if option and option.reaction
    ]
    return [[max(gains) for gains in zip(row, *fallbacks, strict=True)] for row in rows]


def _seen_by_the_foe(rows: list[list[float]]) -> list[list[float]]:
    return [[-gain for gain in column] for column in zip(*rows, strict=True)]


def _amounts(passe: Passe, fighter: Fighter) -> dict[str, int]:
    """What he has declared, but for a coup bas, which a Matchup always counts on."""
    declared = passe.spends(fighter).items()
    return {key: each["amount"] or 1 for key, each in declared if key not in _UNWEIGHED}


def _against(foe: Fighter, spends: dict[str, int]) -> Spends:
    """As a forecast takes them. A parade counts against one foe alone."""
    if not spends:
        return ()
    parade = [("parade", 1)] * (f"parade/{foe.id}" in spends)
    return (*sorted(each for each in spends.items() if not each[0].startswith("parade")), *parade)


def _total(costs: Iterable[Cost]) -> Cost:
    total: dict[str, int] = {}
    for cost in costs:
        for track, amount in cost.items():
            total[track] = total.get(track, 0) + amount
    return total
