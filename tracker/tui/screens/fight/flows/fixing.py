"""Correcting the past: which exchange, what was wrong, what it really was, and what will differ."""

from collections.abc import Iterator
from functools import partial

from tracker.history.replay import fork_corrected
from tracker.i18n import _
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.session.corrections import Correctable, Corrections, DraftCorrection
from tracker.session.views import QuestionView
from tracker.tui.dialogs import ChooseDialog, Item, NumberDialog, TextDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.dialogs.fixing import (
    ROLL,
    DieDialog,
    Elsewhere,
    ExchangeDialog,
    PreviewDialog,
)
from tracker.tui.screens.fight.flows.answers import ask_option
from tracker.tui.screens.fight.table import Table
from tracker.workspace.fights import fork_fight


async def fix(table: Table, exchange: int | None = None) -> None:
    """It opens on `exchange`, or else on the last one that was revealed."""
    corrections = Corrections(table.session)
    wrong = await _find(table, corrections, exchange)
    await finish(table, await _redo(corrections, wrong))


async def finish(table: Table, draft: DraftCorrection) -> None:
    """Ask what the corrected fight newly needs, then show it before anything is saved."""
    while question := draft.question:
        await _answer(draft, question)
    match await ask(PreviewDialog(draft.title, draft.preview())):
        case "take":
            await table.attempt(draft.take)
        case "fork":
            table.app.open_fight(fork_fight(fork_corrected(table.session, draft)))


async def _find(table: Table, corrections: Corrections, exchange: int | None) -> Correctable:
    last = corrections.last_exchange
    last -= not corrections.of_exchange(last)
    if not last:
        raise BadInput(msg("there is nothing to fix yet"))
    number = max(1, min(last, exchange or corrections.last_revealed))
    while True:
        title = _("Fix · {exchange}", exchange=corrections.heading(number))
        items = list(_items(table, corrections.of_exchange(number)))
        chosen = await ask(ExchangeDialog[list[Correctable]](title, items))
        if not isinstance(chosen, Elsewhere):
            break
        if chosen.step is None:
            number = await ask(NumberDialog(_("Which exchange?"), low=1, high=last, quick=True))
        else:
            number = max(1, min(last, number + chosen.step))
    if not chosen[0].fighter:
        return chosen[0]
    own = [Item(each.label or _("pick"), each, each.value) for each in chosen]
    return await ask(ChooseDialog(f"{title} · {chosen[0].name}", own))


def _items(table: Table, listed: list[Correctable]) -> Iterator[Item[list[Correctable]]]:
    """One for each fighter, under that fighter's digit, then the GM's commands and dice."""
    by_fighter: dict[str, list[Correctable]] = {}
    for each in listed:
        by_fighter.setdefault(each.fighter, []).append(each)
    gms = by_fighter.pop("", [])
    for fighter_id in sorted(by_fighter, key=lambda each: table.digit_of(each) or 99):
        own = by_fighter[fighter_id]
        values = " · ".join(each.value for each in own)
        yield Item(own[0].name, own, values, table.digit_of(fighter_id))
    for each in gms:
        if each.kind == "command":
            yield Item(f":{each.value}", [each])
        else:
            yield Item(" · ".join((_("the GM's die"), each.label)), [each], each.value)


async def _redo(corrections: Corrections, wrong: Correctable) -> DraftCorrection:
    title = _("{who} · Instead of {old}", who=wrong.name or wrong.label, old=wrong.value)
    if wrong.kind == "die":
        dialog = NumberDialog(title, low=1, high=wrong.sides, about=f"d{wrong.sides}", quick=True)
        return corrections.die(wrong, await ask(dialog))
    if wrong.kind == "pick":
        choice = await ask_option(title, corrections.options(wrong))
        return corrections.pick(wrong, choice.key, force=bool(choice.refusal))
    ways = [Item(_("Change it"), True), Item(_("Drop it"), False)]
    line = ""
    if await ask(ChooseDialog(f":{wrong.value}", ways)):
        old, check = corrections.line_of(wrong), partial(_checked, corrections, wrong)
        line = await ask(TextDialog(_("The right command"), old, replace=False, outcome=check))
    return corrections.command(wrong, line)


def _checked(corrections: Corrections, wrong: Correctable, line: str) -> str:
    corrections.check_command(wrong, line)
    return ""


async def _answer(draft: DraftCorrection, question: QuestionView) -> None:
    name = draft.name(question.fighter)
    who = "" if name in question.prompt else name
    title = " · ".join(filter(None, (question.cause, who, question.prompt)))
    if question.kind == "die":
        about = _("The corrected fight needs this d{sides}.", sides=question.high)
        face = await ask(DieDialog(title, low=1, high=question.high, about=about, quick=True))
        draft.die(None if face == ROLL else face)
    elif question.kind == "number":
        default = question.default if isinstance(question.default, int) else None
        dialog = NumberDialog(title, low=question.low, high=question.high, default=default)
        draft.number(await ask(dialog))
    elif question.kind == "pick":
        choice = await ask_option(question.cause, question.choices)
        draft.choose(question.fighter, choice.key, force=bool(choice.refusal))
    else:
        await _choose(draft, question, title)


async def _choose(draft: DraftCorrection, question: QuestionView, title: str) -> None:
    items = []
    for place, each in enumerate(question.choices):
        label = each.label if question.fighter else f"{draft.name(each.fighter)} · {each.label}"
        default = each.key == question.default
        items.append(Item(label, place, each.cost, refusal=each.refusal, default=default))
    if question.kind == "offers":
        items.append(Item(_("nothing more"), -1, default=True))
    if (place := await ask(ChooseDialog(title, items, forcible=True))) < 0:
        draft.decline()
    else:
        choice = question.choices[place]
        draft.choose(choice.fighter, choice.key, force=bool(choice.refusal))
