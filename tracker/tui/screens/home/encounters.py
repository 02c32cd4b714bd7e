"""The fights that are ready to start: the GM's prepared encounters, and the games' examples."""

from dataclasses import dataclass
from pathlib import Path

from textual.content import Content
from textual.message import Message

from tracker.engine.encounter import Encounter
from tracker.engine.presets import Preset
from tracker.engine.registry import find_game
from tracker.i18n import _, render
from tracker.library.draft import Draft
from tracker.library.encounters import load_encounter
from tracker.library.examples import Example, examples
from tracker.library.library import Library
from tracker.model.text import msg
from tracker.session.session import Session, opening
from tracker.tui.bindings import bind, hints
from tracker.tui.flows import flow
from tracker.tui.screens.home.listing import Listing, title_cell
from tracker.tui.widgets.text import GAP, fit, grade, separated, styled
from tracker.workspace import settings
from tracker.workspace.difficulty import Difficulty
from tracker.workspace.fights import start_fight
from tracker.workspace.folders import library_folder
from tracker.workspace.prepared import Prepared


@dataclass
class ToBuilder(Message):
    """Asks the screen to open an encounter in the builder."""

    encounter: Prepared | Example


class PreparedEncounters(Listing[Prepared]):
    BINDINGS = [
        bind("home.open", "enter,e", msg("open"), msg("Open this encounter in the builder")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.difficulties: dict[Path, Difficulty | None] = {}
        self.border_title = Content(_("Prepared encounters"))

    def row(self, item: Prepared, width: int) -> Content:
        title, verdict = title_cell(item.title, width), Content()
        if item.fault:
            return title + GAP + styled(f"✗ {item.fault}", "$error")
        if difficulty := self.difficulties.get(item.path):
            verdict = grade(difficulty.level, render(difficulty.word))
        return separated(GAP, (title, fit(verdict, 15), styled(item.foes, "$muted")))

    def session_of(self, item: Prepared) -> Session:
        draft = Draft(Library(library_folder()), item.system)
        draft.load(item.path, own=True)
        return Session([opening(draft.encounter())])

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self.current:
            self.post_message(ToBuilder(self.current))


class Examples(Listing[Example]):
    """They start with the preset that their game recommends, unless the GM has turned it off."""

    BINDINGS = [
        bind("home.play", "enter", msg("play"), msg("Play this example")),
        bind("home.adapt", "e", msg("adapt"), msg("Open this example in the builder")),
        bind(
            "home.preset",
            "h",
            msg("preset"),
            msg("New fights' preset, on or off"),
            show=False,
        ),
    ]

    def on_mount(self) -> None:
        self.border_title = Content(_("Examples"))
        self.show(examples())

    def row(self, item: Example, width: int) -> Content:
        title = fit(Content(item.title), min(50, width - 32))
        sides = f" {_('against')} ".join(map(str, item.sides))
        return separated(
            GAP, (title, fit(styled(item.game, "$primary"), 13), styled(sides, "$muted"))
        )

    def session_of(self, item: Example) -> Session:
        return Session([opening(_encounter(item))])

    def on_option_list_option_highlighted(self) -> None:
        self._name_the_preset()

    def on_option_list_option_selected(self) -> None:
        self.action_play()

    @flow
    async def action_play(self) -> None:
        if self.current:
            self.app.open_fight(start_fight(_encounter(self.current)))

    def action_adapt(self) -> None:
        if self.current:
            self.post_message(ToBuilder(self.current))

    def action_preset(self) -> None:
        settings.put("presets", not settings.with_presets())
        if not settings.with_presets():
            self.app.tell(_("Examples and new fights now start with each game's plain rules."))
        elif preset := _recommended(self.current):
            self.app.tell(f"{render(preset.label)}. {render(preset.help)}")
        else:
            self.app.tell(_("Examples and new fights now start with their game's preset."))
        self._name_the_preset()

    def _name_the_preset(self) -> None:
        self.border_subtitle = None
        if preset := _recommended(self.current):
            named = _("preset: {name}", name=render(preset.label))
            self.border_subtitle = hints(
                [("h", named if settings.with_presets() else _("no preset"))]
            )


def _recommended(example: Example | None) -> Preset | None:
    return find_game(example.system).recommended_preset() if example else None


def _encounter(example: Example) -> Encounter:
    preset = _recommended(example) if settings.with_presets() else None
    return load_encounter(example.path, library_folder(), preset.id if preset else None)
