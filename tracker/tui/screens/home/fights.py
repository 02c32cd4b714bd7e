"""The list of the GM's fights, and what can be done to one of them."""

from datetime import date, datetime

from textual.content import Content

from tracker.engine.who import shared_name
from tracker.i18n import _, explain
from tracker.model.text import msg
from tracker.session.session import Session
from tracker.tui.bindings import bind, hints
from tracker.tui.dialogs import ConfirmDialog, TextDialog
from tracker.tui.flows import Cancelled, ask, flow
from tracker.tui.screens.home.listing import Listing, title_cell
from tracker.tui.widgets.text import GAP, fit, separated, styled
from tracker.workspace import recent
from tracker.workspace.fights import resume_fight
from tracker.workspace.loading import Rescued, read_fight
from tracker.workspace.recent import Recent


class Fights(Listing[Recent]):
    BINDINGS = [
        bind("home.resume", "enter", msg("resume"), msg("Go on with this fight")),
        bind("home.replay", "v", msg("replay"), msg("Replay this fight")),
        bind("home.aftermath", "f", msg("aftermath"), msg("Wounds, rest and export")),
        bind("home.rename", "r", msg("rename"), msg("Rename this fight"), show=False),
        bind(
            "home.archive",
            "a",
            msg("archive"),
            msg("Archive this fight, or bring it back"),
            show=False,
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.archives = False
        self.words = ""
        self.party: tuple[str, ...] = ()

    def read(self) -> None:
        """List the fights again, keeping to the archives, the words and the party."""
        found = recent.fights(archived=self.archives, words=self.words, party=self.party)
        self.show(found, "" if found else self._nothing_listed())
        title = _("Archives") if self.archives else _("Your fights")
        narrowed = filter(None, (title, ", ".join(self.party), self.words))
        self.border_title = Content(" · ".join(narrowed))
        keys = [("slash", _("search")), ("p", _("party")), ("r", _("rename"))]
        keys.append(("a", _("unarchive") if self.archives else _("archive")))
        other = ("z", _("your fights") if self.archives else _("archives"))
        self.border_subtitle = hints([*keys, other] if found else [other])

    def row(self, item: Recent, width: int) -> Content:
        cells = [title_cell(item.title, width), fit(styled(_when(item.date), "$muted"), 10)]
        if width >= 110:
            cells += [fit(styled(item.game, "$muted"), 13), fit(Content(item.party_name), 16)]
        if item.problem:
            return separated(GAP, (*cells, styled(f"✗ {item.problem}", "$error")))
        if item.pending:
            return separated(GAP, (*cells, styled("…", "$muted")))
        stage = styled(_("over"), "$muted") if item.over else styled(item.heading, "$accent")
        return separated(GAP, (*cells, fit(stage, 9), styled(standing(item), "$primary")))

    def session_of(self, item: Recent) -> Session:
        return read_fight(item.path)[0]

    def on_option_list_option_selected(self) -> None:
        self.action_resume()

    @flow
    async def action_resume(self) -> None:
        try:
            fight = resume_fight(self._fight.path)
        except Rescued as rescue:
            self.read()
            title, yes = _("This save is damaged"), _("Go on from the copy")
            if not await ask(ConfirmDialog(title, about=explain(rescue), yes=yes, default=True)):
                return
            fight = resume_fight(rescue.copy)
        self.app.open_fight(fight)

    @flow
    async def action_replay(self) -> None:
        self.app.open_replay(self._fight.path)

    @flow
    async def action_aftermath(self) -> None:
        from tracker.tui.screens.aftermath.screen import AftermathScreen

        fight = self._fight
        self.app.push_screen(AftermathScreen(self.session_of(fight), fight.path))

    @flow
    async def action_rename(self) -> None:
        fight = self._fight
        recent.rename(fight.path, await ask(TextDialog(_("New title"), fight.title)))
        self.read()

    @flow
    async def action_archive(self) -> None:
        fight = self._fight
        if self.archives:
            recent.unarchive(fight.path)
            self.app.tell(_("{title} is back among your fights.", title=fight.title))
        else:
            recent.archive(fight.path)
            self.app.tell(_("{title} is archived; z shows the archives.", title=fight.title))
        self.read()

    @property
    def _fight(self) -> Recent:
        if self.current is None:
            raise Cancelled
        return self.current

    def _nothing_listed(self) -> str:
        if self.words or self.party:
            return _("Nothing matches. Esc shows all your fights again.")
        if self.archives:
            return _("Nothing is archived.")
        if recent.fights(archived=True):
            return _("They are all archived; z shows the archives.")
        return _(
            "None yet. Enter plays the example below, and n builds a fight of your own. "
            "Every fight saves itself as you play, and waits for you here."
        )


def standing(fight: Recent) -> str:
    """Who is still standing. "Guard 1" and "Guard 3" are written "2 × Guard"."""
    kinds: dict[str, list[str]] = {}
    for name in fight.standing:
        kinds.setdefault(shared_name(name), []).append(name)
    groups = (f"{len(names)} × {kind}" if names[1:] else names[0] for kind, names in kinds.items())
    return ", ".join(groups) or _("nobody stands")


def _when(seconds: int) -> str:
    moment = datetime.fromtimestamp(seconds)
    if moment.date() == date.today():
        return moment.strftime("%H:%M")
    parts = {"year": f"{moment:%Y}", "month": f"{moment:%m}", "day": f"{moment:%d}"}
    return _("{year}-{month}-{day}", **parts)
