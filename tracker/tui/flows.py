"""A flow is an action that asks questions: plain code, with an `await ask(...)` for each dialog.

    @flow
    async def action_rename(self) -> None:
        name = await ask(TextDialog(_("New name")))
        if await ask(ConfirmDialog(_("Rename it?"))):
            self.shelf.rename(name)

Esc in any of its dialogs ends the flow. BadInput ends it too, and shows as a warning. Keys typed
ahead wait while a flow is at work, so slow work belongs in an ordinary worker.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from tracker.i18n import explain
from tracker.model.errors import BadInput
from tracker.tui.notice import Notice

T = TypeVar("T")
P = ParamSpec("P")
Node = TypeVar("Node", bound=DOMNode)

_GROUP = "flow"
_answers: WeakKeyDictionary[Worker[Any], asyncio.Future[Any]] = WeakKeyDictionary()
"""For each flow, the answer to the last question that it asked."""


class Cancelled(Exception):
    """A dialog was left with Esc. A flow may catch it, to go back one question."""


def flow(
    method: Callable[Concatenate[Node, P], Coroutine[Any, Any, object]],
) -> Callable[Concatenate[Node, P], None]:
    """Make an async method of a screen or a widget start as a flow when it is called."""

    @wraps(method)
    def start(node: Node, /, *args: P.args, **kwargs: P.kwargs) -> None:
        start_flow(node, partial(method, node, *args, **kwargs))

    return start


def start_flow(node: DOMNode, work: Callable[[], Awaitable[object]]) -> None:
    """The flow is dropped if `node` is removed."""

    async def run() -> None:
        try:
            await work()
        except Cancelled:
            pass
        except BadInput as error:
            node.app.post_message(Notice.Posted(explain(error), warning=True))

    node.run_worker(run, _GROUP, _GROUP)  # type: ignore[arg-type]


async def ask(dialog: Screen[T | None]) -> T:
    """Open a dialog from a flow, and return its answer. Raises Cancelled."""
    worker = get_current_worker()
    _answers[worker] = answer = worker.node.app.push_screen(dialog, wait_for_dismiss=True)
    # If the flow is dropped, the dialog must still be able to close.
    if (value := await asyncio.shield(answer)) is None:
        raise Cancelled
    return value


async def show(dialog: Screen[Any]) -> None:
    """Open a dialog that gives no answer, and wait until it is closed."""
    try:
        await ask(dialog)
    except Cancelled:
        return


def at_work(app: App[Any]) -> bool:
    """Whether a flow is between two questions, or the palette is still searching."""
    return any(
        worker not in _answers or _answers[worker].done()
        for worker in app.workers
        if not worker.is_finished
        and (worker.group == _GROUP or isinstance(worker.node, CommandPalette))
    )
