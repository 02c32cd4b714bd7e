"""How each kind of parameter is asked for. A kind with no entry in ASKERS is asked as a word."""

from collections.abc import Awaitable, Callable

from tracker.engine.command import Param
from tracker.i18n import _, render
from tracker.model.names import quote
from tracker.reading.typed_numbers import whole_sum
from tracker.session.completion import candidates
from tracker.tui.dialogs import AmountDialog, Item, SeveralDialog, TextDialog
from tracker.tui.dialogs.amount import SignDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.flows.ask_test import ask_modifier, ask_stat, ask_versus
from tracker.tui.screens.fight.flows.ask_who import ask_fighter, ask_group
from tracker.tui.screens.fight.flows.blank import LABELS, Blank


async def ask_amount(blank: Blank) -> str:
    param = blank.param
    if param.repeats:
        return await ask_word(blank)

    def word(text: str) -> str:
        is_sum = param.kind == "number" and text
        return str(whole_sum(text, param.low, param.high)) if is_sum else text

    sign = ""
    if _sign_comes_first(param):
        sign = await ask(SignDialog(blank.title, optional=param.optional))
        if not sign:
            return ""
    about = _("how much?") if sign else render(LABELS.get(param.name) or param.placeholder.lower())
    about += f" {_('(Enter alone leaves it out)')}" * param.optional
    dialog = AmountDialog(
        blank.title,
        sign,
        about=about,
        signed=param.low < 0,
        optional=param.optional,
        outcome=lambda text: blank.outcome(word(text)),
    )
    return word(await blank.field(dialog))


def _sign_comes_first(param: Param) -> bool:
    """It does for a change, such as a modifier, and not for a value that may be below zero."""
    is_change = param.name.startswith("±") or (param.kind == "number" and param.name != "N")
    return is_change and param.low < 0 and not param.key


async def ask_text(blank: Blank) -> str:
    text = await blank.field(TextDialog(blank.title, optional=blank.param.optional))
    return text and quote(text)


async def ask_word(blank: Blank) -> str:
    """One of the known words, or, where the parameter allows it, the GM's own."""
    param = blank.param
    known = dict(candidates(blank.table.session, param, blank.before))
    if not known:
        if not param.repeats:
            return await ask_text(blank)
        about = param.usage
        return await blank.field(TextDialog(blank.title, about=about, optional=param.optional))
    if len(set(known.values())) < len(known):  # one label for all says nothing of each
        known = dict.fromkeys(known, "")
    items = [Item(about or word, quote(word), word * bool(about)) for word, about in known.items()]
    if param.repeats and param.optional and not any(word.endswith("=") for word in known):
        return " ".join(await ask(SeveralDialog(blank.title, items)))
    own = None if param.kind in ("choice", "track", "option") else str if param.repeats else quote
    word = await blank.one_of(items, own=own)
    if word.endswith("="):
        title = f"{blank.title} · {known.get(word) or word}"
        word += quote(
            await ask(TextDialog(title, outcome=lambda e: blank.outcome(word + quote(e))))
        )
    return word


ASKERS: dict[str, Callable[[Blank], Awaitable[str]]] = {
    "number": ask_amount,
    "amount": ask_amount,
    "change": ask_amount,
    "text": ask_text,
    "fighter": ask_fighter,
    "who": ask_group,
    "group": ask_group,
    "versus": ask_versus,
    "stat": ask_stat,
    "modifier": ask_modifier,
}
