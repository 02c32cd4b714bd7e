"""After a fight: what the party and the remembered NPCs take into the next one."""

from collections.abc import Callable
from pathlib import Path

from textual import events, work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.export.document import write_export
from tracker.history.recap import recap
from tracker.i18n import _, explain, render
from tracker.library.aftermath import Aftermath
from tracker.library.library import Library
from tracker.library.rest import RESTS, RestKind
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.session.session import Session
from tracker.tui.bindings import bind, hints, pressing
from tracker.tui.dialogs import ChooseDialog, Item, SeveralDialog
from tracker.tui.dialogs.export import written_to
from tracker.tui.flows import ask, flow
from tracker.tui.keys import digit
from tracker.tui.screens.aftermath.table import condition_now, fighters_table
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.builder.screen import BuilderScreen
from tracker.tui.screens.library.resting import ask_how_much
from tracker.workspace.folders import data_folder, library_folder


class AftermathScreen(AppScreen):
    CSS_PATH = "aftermath.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    BINDINGS = [
        bind(
            "aftermath.next_fight",
            "n",
            msg("next fight"),
            msg("Build the next fight with this party"),
        ),
        bind("aftermath.export", "x", msg("export"), msg("Export the story")),
        bind("aftermath.replay", "v", msg("replay"), msg("Replay this fight")),
        bind("aftermath.home", "b", msg("home"), msg("Go to the home screen")),
        bind("aftermath.back", "escape,q", msg("back")),
        bind(
            "aftermath.ticks",
            "e",
            msg("what lasts"),
            msg("Tick the effects and the changes that last"),
            show=False,
        ),
        bind(
            "aftermath.remember",
            "r",
            msg("remember an NPC"),
            msg("Remember NPCs, with their wounds"),
            show=False,
        ),
    ]

    def __init__(self, session: Session, save: Path) -> None:
        super().__init__()
        self._session, self._save = session, save
        self._after = Aftermath(Library(library_folder()), session, save)
        self._namesakes: list[str] = []
        self._table, self._rests = Static(), Static(id="rests", classes="pane -active")

    def compose(self) -> ComposeResult:
        view = self._session.view()
        heading = (
            (_("After the fight"), "bold"),
            (f"  {view.game}  ", "$muted"),
            (view.title, "$accent"),
        )
        yield Static(Content.assemble(*heading), id="heading")
        with VerticalScroll(self._table, id="fighters", classes="pane") as pane:
            pane.border_title = Content(_("The party"))
            pane.border_subtitle = hints([("e", _("what lasts")), ("r", _("remember an NPC"))])
        story = Static(
            "\n".join(recap(self._session.timeline)), markup=False, id="recap", classes="pane"
        )
        story.border_title = Content(_("The fight in brief"))
        yield story
        self._rests.border_title = Content(_("Before the next fight"))
        yield self._rests
        yield Foot()

    def on_mount(self) -> None:
        self._show()
        for fault in self._after.faults[:1]:
            self.app.warn(explain(fault))
        if not all(each.followed for each in self._after.party):
            self.call_after_refresh(self._look_for_namesakes)

    def on_resize(self, event: events.Resize) -> None:
        self._show()

    def on_key(self, event: events.Key) -> None:
        if (number := digit(event.character)) and number <= len(RESTS) and self._after.shown:
            self._grant(list(RESTS)[number - 1])

    @flow
    async def action_ticks(self) -> None:
        fighters = self._after.shown
        items = [
            Item(e.name, tick, tick.label, default=tick.lasts) for e in fighters for tick in e.ticks
        ]
        if not items:
            raise BadInput(msg("nobody here has an effect or a changed sheet"))
        ticked = await ask(SeveralDialog(_("What lasts until the next fight?"), items))
        self._change(lambda: self._after.set_ticks(ticked))

    @flow
    async def action_remember(self) -> None:
        npcs = [each for each in self._after.fighters if not each.player]
        npcs.sort(key=lambda each: each.name[-1].isdigit())  # the named ones get the first digits
        items = [Item(e.name, e.id, condition_now(e).plain, default=e.followed) for e in npcs]
        if not items:
            raise BadInput(msg("no NPC took part"))
        about = _("A remembered NPC goes into your library, and keeps its wounds.")
        chosen = await ask(SeveralDialog(_("Remember"), items, about=about))
        self._change(lambda: self._after.remember(chosen))

    @flow
    async def action_next_fight(self) -> None:

        draft = self._after.next_fight()
        self._show()
        self.app.push_screen(BuilderScreen(draft))

    @flow
    async def action_export(self) -> None:

        formats = {"html": _("Web page"), "md": "Markdown", "text": _("Plain text")}
        readers = {
            True: _("for the players, without your notes and the NPCs' numbers"),
            False: _("for you, with everything"),
        }
        items = [
            Item(f"{name}, {reader}", (format, players))
            for players, reader in readers.items()
            for format, name in formats.items()
        ]
        format, players = await ask(ChooseDialog(_("Export the story"), items))
        actions = self._session.timeline.actions
        self.app.tell(
            written_to(write_export(actions, format, self._save, data_folder(), players=players))
        )

    @flow
    async def action_replay(self) -> None:
        self.app.open_replay(self._save)

    def action_home(self) -> None:
        self.app.open_home()

    def action_back(self) -> None:
        self.app.back()

    @flow
    async def _grant(self, kind: RestKind) -> None:
        rest = await ask_how_much(kind)
        self._change(lambda: self._after.grant(rest))

    @work(thread=True)
    def _look_for_namesakes(self) -> None:
        """It reads the whole library, so the screen does not wait for it."""
        self._namesakes = self._after.namesakes()
        self.call_later(self._show)

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        finally:
            self._show()

    def _show(self) -> None:
        self._table.update(fighters_table(self._after, (self.size.width or 80) - 5))
        self._rests.display = bool(self._after.shown)
        self._rests.update(Content("\n").join([*self._choices(), self._state_of_files()]))

    def _choices(self) -> list[Content]:
        rest, lines = self._after.rest, []
        for number, (kind, label) in enumerate(RESTS.items(), 1):
            chosen = rest is not None and rest.kind == kind
            words = render(rest.label if rest and chosen else label)
            line = Content.assemble(
                (f"{number} ", "bold $accent"),
                ("● " if chosen else "○ ", "$accent"),
                (words, "bold" if chosen else ""),
            )
            lines.append(pressing(str(number), line))
        return lines

    def _state_of_files(self) -> Content:
        if all(each.followed for each in self._after.party):
            return Content.styled(
                "✓ " + _("Their files in the library are up to date."), "$success"
            )
        text = _("Choose one to keep this party in your library.")
        if names := ", ".join(self._namesakes):
            text += " " + _(
                "These wounds will replace those that it holds for {names}.", names=names
            )
        return Content.styled(text, "$warning")
