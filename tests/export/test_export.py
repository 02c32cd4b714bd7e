import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from rich.cells import cell_len

from tests.export.fights import HOSTILE, actions, brawl, named, round_of, three_rounds
from tracker.export.document import FORMATS, export
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.facts import Edited, Retitled, Said
from tracker.model.text import verbatim
from tracker.store.format1 import upgraded

every_format = pytest.mark.parametrize("format", FORMATS)
both_readers = pytest.mark.parametrize("players", [False, True])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.texts.append(data)


def parsed(staged, format):
    told = export(actions(staged), format)
    return Page(MarkdownIt("gfm-like").render(told) if format == "md" else told)


def test_the_text_holds_the_log_its_arithmetic_the_summary_and_the_chart():
    told = export(actions(three_rounds()), "text")
    assert "Round 2\n  Aldo: Punch · Bran: Punch.\n  Aldo hits Bran for 7.\n" in told
    assert "      5 + 2 luck = 7\n" in told
    assert told.endswith(
        "The fight goes on: Round 4.\n"
        "\n"
        "Summary\n"
        "  Fighter  Side     State          Hits  Damage dealt  Damage taken  Luck spent\n"
        "  Aldo     Voleurs  scratched         3            17             6           1\n"
        "  Bran     Guet     badly wounded     3             6            17           0\n"
        "\n"
        "Health\n"
        "  Fighter  Over the fight  First → last\n"
        "  Aldo     ▇▆▆▅            20 → 14\n"
        "  Bran     ▇▅▃▁            20 → 3\n"
    )


@every_format
def test_what_was_undone_leaves_no_trace(format):
    regretted = three_rounds().run(f"note oops; {round_of(1, 6)}; undo; undo; undo; undo")
    assert export(actions(regretted), format) == export(actions(three_rounds()), format)


@every_format
def test_a_corrected_die_is_told_once_and_as_corrected(format):
    corrected = brawl().run(round_of(1, 2))
    corrected.run("fix 1 Aldo die 1 4")
    right = brawl().run(round_of(4, 2))
    assert export(actions(corrected), format) == export(actions(right), format)


@every_format
@both_readers
def test_no_sealed_pick_waiting_answer_or_seed_shows(format, players):
    one = three_rounds(seed=111).run("pick Aldo punch; dice Aldo 3")
    other = three_rounds(seed=222).run("force pick Aldo guard; dice Aldo 5")
    told = [export(actions(each), format, players=players) for each in (one, other)]
    assert told[0] == told[1]


@every_format
def test_the_players_version_is_the_same_whatever_the_gm_keeps_to_himself(format):
    def fight(life, luck, secret, **more):
        staged = brawl(Bran={"life": life, "luck": luck, "note": secret}, **more)
        return staged.run(
            f"secret {secret}; use Bran luck; pick Aldo 1; pick Bran 2; dice Aldo 6; resolve"
        )

    one = fight(2, 1, "a traitor", Cade={"hidden": True, "side": "Ombres"})
    other = fight(3, 4, "a coward", Cade={"hidden": True, "name": "Zed", "life": 7})
    other.run("damage Zed 2")
    told = [export(actions(each), format, players=True) for each in (one, other)]
    assert told[0] == told[1]
    assert "Bran goes down" in told[0]
    for_gm = export(actions(one), format)
    assert "a traitor (GM only)" in for_gm and "Cade" in for_gm and "2 → 0" in for_gm


@pytest.mark.parametrize("format", ["md", "html"])
@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_is_never_markup(name, format):
    page = parsed(named(name), format)
    assert page.tags == parsed(named("Aldo"), format).tags
    assert page.texts.count(name) == 5 + (format == "html")  # there, also the window's title
    assert f"{name} goes down." in page.texts


@every_format
def test_escape_codes_and_line_breaks_in_an_edited_save_are_dropped(format):
    evil = "A\x1b[2J\x9b\u202e\n\n# B"
    facts = (Retitled(evil), Edited("f1", name=evil, side=evil), Said(verbatim(evil), "note"))
    told = export([*actions(three_rounds()), Action("command", verbatim(""), facts)], format)
    assert not re.search("[\x1b\x9b\u202e]|\n# B", told)
    assert "2J" in told


def test_wide_characters_keep_the_columns_straight():
    told = export(actions(named("剣士剣士剣士")), "text")
    rows = told.split("Summary\n")[1].split("\n\n")[0].splitlines()
    assert len(rows) == 3 and len(set(map(cell_len, rows))) == 1


def test_the_page_runs_and_fetches_nothing():
    html = export(actions(three_rounds()), "html")
    page = Page(html)
    assert not {"script", "link", "img", "iframe", "a"} & set(page.tags)
    assert not [key for key, _ in page.attributes if key in ("src", "href") or key[:2] == "on"]
    assert not re.search(r"url\(|@import|https?:", html)
    labels = [value for key, value in page.attributes if key == "aria-label"]
    assert labels == ["Aldo, 20 → 14", "Bran, 20 → 3"]


@every_format
def test_the_language_is_the_one_asked_for(format):
    told = export(actions(three_rounds()), format, lang="fr")
    assert "Bilan" in told and "Dégâts subis" in told and "Summary" not in told


@every_format
@both_readers
def test_a_fight_with_nobody_in_it_is_told(format, players):
    start = actions(brawl())[0]
    told = export([replace(start, facts=start.facts[:1])], format, players=players)
    assert "No foe is in sight." in told and "Summary" not in told


@every_format
@both_readers
def test_a_fight_whose_foes_are_all_hidden_is_not_over(format, players):
    told = export(actions(brawl(Bran={"hidden": True})), format, players=players)
    assert "No foe is in sight" in told and "is over" not in told


@every_format
def test_the_players_version_never_has_the_true_name_behind_an_alias(format):
    staged = three_rounds().run("note Bran laughs; alias Bran Silhouette")
    for script in ("", "hide Bran"):
        told = export(actions(staged.run(script)), format, players=True)
        assert "Silhouette" in told and "Bran" not in told


@both_readers
def test_the_gms_damage_and_healing_read_differently(players):
    def last_line(script):
        told = export(actions(brawl().run(f"set Bran life 9; {script}")), "text", players=players)
        return told.split("\n\n")[2].splitlines()[-1]

    assert len({last_line("damage Bran 4"), last_line("heal Bran 2"), last_line("")}) == 3


def test_an_unknown_format_is_refused():
    with pytest.raises(BadInput):
        export(actions(brawl()), "pdf")


@every_format
@both_readers
def test_the_recap_opens_every_export_and_can_stand_alone(format, players):
    staged = three_rounds().run(";".join(f"note bell {n}" for n in range(20)))
    whole = export(actions(staged), format, players=players)
    alone = export(actions(staged), format, players=players, recap_only=True)
    assert whole.index("Round 4 is next.") < min(map(whole.index, ("Summary", "Aldo hits Bran")))
    assert "Round 4 is next." in alone and "Summary" not in alone
    assert len(alone.splitlines()) == 12


def test_a_save_of_format_1_no_longer_shows_an_arrival_as_a_death():
    lines = ("Into the fight: {who}.", "{who} flees.", "{who} is dead.")
    said = [{"fact": "said", "kind": "fall", "text": {"is": "msg", "text": e}} for e in lines]
    (action,) = upgraded([{"kind": "command", "facts": said}])
    assert [fact["kind"] for fact in action["facts"]] == ["arrival", "departure", "fall"]
