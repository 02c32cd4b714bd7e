import io
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from tracker.importing.sources import read_data, read_pasted
from tracker.library.library import Library
from tracker.library.tables import checked
from tracker.model.errors import BadInput
from tracker.workspace.folders import library_folder

ROWS = [["Nom", "Compétence", "Arme", "Santé"], ["Éloi", 12, "dague", 20], ["Lise", 13, "", 16]]
PARTY = {
    "Éloi": {"name": "Éloi", "competence": 12, "weapon": "dague", "sante": 20, "player": True},
    "Lise": {"name": "Lise", "competence": 13, "sante": 16, "player": True},
}


def lines(rows=ROWS, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\r\n" for row in rows)


def xlsx(*sheets, cells=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Page {number}") if number else book.active
        for row in rows:
            sheet.append(row)
    for reference, value in cells:
        book.active[reference] = value
    book.save(file)
    return file.getvalue()


def ods(rows, repeated=1):
    document, sheet, file = (
        opendocument.OpenDocumentSpreadsheet(),
        table.Table(name="A"),
        io.BytesIO(),
    )
    for values in rows:
        sheet.addElement(row := table.TableRow(numberrowsrepeated=repeated))
        for value in values:
            kind = (
                {"valuetype": "float", "value": value}
                if type(value) is int
                else {"valuetype": "string"}
            )
            row.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    # As LibreOffice writes it: empty cells to the very end of the sheet.
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=16_384))
    document.spreadsheet.addElement(sheet)
    document.write(file)
    return file.getvalue()


SAVED = {
    "english": lines(),
    "french excel": lines(delimiter=";").encode("cp1252"),
    "unicode text": lines(delimiter="\t").encode("utf-16"),
    "a hint for excel": "\ufeffsep=;\r\n" + lines(delimiter=";"),
    "decimal commas": lines(delimiter=";").replace("12", "12,00").replace("13", "1,30E+01"),
    "keys": lines([["name", "competence", "weapon", "sante"], *ROWS[1:]]),
    "english labels": lines([["NAME ", "Compétence*", "Weapon", "Santé (max)"], *ROWS[1:]]),
    "a title and a total": lines([["Les Chats", "", ""], [], *ROWS, [], ["Total", 25, "", 36]]),
    "fighters in columns": lines(zip(*ROWS, strict=True)),
    "xlsx": xlsx([["Règles de la maison"]], ROWS),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_party_is_the_same_however_it_was_saved(imports, kept, saved):
    assert imports(SAVED[saved]).status == 0
    assert kept() == PARTY


def test_pasted_rows_are_read_and_nothing_is_written(kept):
    incoming = read_pasted(lines(delimiter="\t"), Library(library_folder()))
    assert (incoming.system, incoming.tables, kept()) == ("nightprowler", [*PARTY.values()], {})


def test_all_that_is_left_out_is_named(imports, kept):
    rows = [
        ["Ma table"],
        ["Nom", "Compétence", "Âge", "Joueur", "Camp"],
        ["Lise", 13, 31, "Anne", "X", "?"],
    ]
    told = imports(lines(rows), "--system", "nightprowler").out
    assert kept() == {"Lise": {"name": "Lise", "competence": 13, "player": True}}
    for place in (
        'row 1: "Ma table"',
        "C (Âge): unknown column",
        "D (Joueur)",
        "E (Camp)",
        "column F",
    ):
        assert place in told


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lines().replace("13", "treize"), "row 3, column B (Compétence): expected a whole number"),
        (lines().replace("dague", "dagu"), "row 2, column C (Arme): unknown weapon"),
        (lines().replace("13", ""), "row 3, column B (Compétence)"),
        (lines().replace("20", "25/20"), "row 2, column D (Santé)"),
        (lines().replace("Lise", "eloi"), 'row 3: "eloi" is already in party.csv, row 2'),
        (lines().replace("Santé", "Santée"), 'unknown column; did you mean "Santé"'),
        (lines().replace("Santé", "competence"), '"competence" repeats "Compétence"'),
        (lines().replace("dague", '"dague'), "row 2, column C: a double quote is never closed"),
        (lines(zip(*ROWS, strict=True)).replace("13", "x"), "row 2, column C (Compétence)"),
        (xlsx(ROWS, cells=[("D3", date(2026, 1, 2))]), "row 3, column D (Santé): the spreadsheet"),
        (xlsx(ROWS, cells=[("D3", "#DIV/0!")]), "row 3, column D (Santé): expected a whole"),
        (xlsx(ROWS, cells=[("D3", "=8*2")]), "row 3, column D (Santé): expected a whole"),
        ("Nom,Note\nLise,borgne", "choose with --system"),
        ("a,b\n1,2", 'a column "Name" or "Nom"'),
        (xlsx(ROWS)[:900], "not a workbook that can be read"),
    ],
    ids=range(15),
)
def test_a_fault_gives_its_place_and_imports_nothing(imports, kept, content, said):
    result = imports(content)
    assert (result.status, kept()) == (2, {})
    assert said in result.err


def test_wounds_tables_and_choices(imports, kept):
    rows = [
        ["Nom", "competence", "Santé", "Fatigue actuelle", "counters.carreaux", "Deux armes"],
        ["Lise", 13, "9/16", 4, 15, "x"],
    ]
    assert imports(lines(rows), "--as", "npcs").status == 0
    lise = kept()["Lise"]
    assert (lise["sante"], lise["current"]) == (16, {"sante": 9, "fatigue": 4})
    assert (lise["counters"], lise["dual"], lise.get("player", False)) == (
        {"carreaux": 15},
        True,
        False,
    )


def test_an_entry_changes_only_with_update_and_never_in_a_dry_run(imports, kept):
    imports(lines(), "--as", "npcs")
    before, raised = kept(), lines().replace("13", "15")
    assert "--update would change competence" in imports(raised).out
    assert "Lise: updated (competence)" in imports(raised, "--update", "--dry-run").out
    assert kept() == before
    imports(raised, "--update")
    assert kept() == before | {"Lise": before["Lise"] | {"competence": 15}}


def test_a_fault_in_one_file_stops_them_all(passe, kept):
    Path("a.csv").write_text(lines(), encoding="utf-8")
    Path("b.csv").write_text("Nom,Compétence\nBran,?", encoding="utf-8")
    assert (passe("import", "a.csv", "b.csv").status, kept()) == (2, {})


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_export_comes_back_the_same_and_runs_no_formula(
    imports, passe, kept, monkeypatch, lang
):
    weapon = '"{ family = ""estoc"", allonge = 2, damage = ""1d6+1"" }"'
    rows = [["Nom", "competence", "Arme", "Santé", "Note"], ["=1+1", 9, weapon, "3/9", "@x; 'y'"]]
    assert imports(lines(rows)).status == 0
    before = kept()
    passe("export", "--system", "nightprowler", "-o", "out.csv", "--lang", lang)
    assert Path("out.csv").read_text("utf-8-sig").splitlines()[1].startswith("'=1+1")
    monkeypatch.setenv("PASSE_HOME", "elsewhere")
    assert passe("import", "out.csv").status == 0
    assert kept() == before and list(before) == ["=1+1"]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("content.xml", b" " * 51_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        bomb,
        lambda: xlsx(ROWS, cells=[("XFD1048576", 1)]),
        lambda: ods(ROWS, repeated=900_000),
        lambda: lines() + "x,1\n" * 10_000,
    ],
)
def test_a_file_that_would_fill_the_memory_is_refused(imports, content):
    assert "too big: the limit is" in imports(content()).err


@pytest.mark.parametrize("command", ["check", "new"])
@pytest.mark.parametrize("name", ["party.csv", "party.xlsx"])
def test_other_commands_point_to_import(passe, command, name):
    Path(name).write_bytes(SAVED["xlsx"] if name.endswith("x") else lines().encode())
    result = passe(command, name)
    assert result.status == 2 and '"passe import"' in result.err


HEADERS = [
    "Nom",
    "competence",
    "Arme",
    "Santé",
    "current",
    "weapon.damage",
    "effects",
    "skills",
    "",
]
CELLS = st.sampled_from(["", "9", "3/4", "a = 1", "[", '"', "2d6", "-", "oui"]) | st.text(
    max_size=6
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.permutations(HEADERS), st.lists(st.lists(CELLS, max_size=11), max_size=4))
def test_any_rows_are_read_or_refused_in_words(tmp_path_factory, headers, rows):
    data = lines([headers, *rows]).encode(errors="replace")
    library = Library(tmp_path_factory.getbasetemp() / "empty")
    try:
        assert all(
            each["name"] for each in read_data([("f", data)], library, "nightprowler", None).tables
        )
    except BadInput as error:
        assert error.place.file == "f"


def test_dice_stay_dice_until_a_fight_starts(imports, kept):
    assert imports("Nom;Compétence;Santé\nRat;6;1d6+2", "--as", "npcs").status == 0
    assert kept()["Rat"]["sante"] == "1d6+2"


def test_a_column_of_sexes_gives_the_gender(imports, kept):
    assert imports("Nom;Compétence;Sexe\nZoé;12;F\nLuc;11;H\nMia;9;Femme\n").status == 0
    assert [kept()[name]["gender"] for name in ("Zoé", "Luc", "Mia")] == ["f", "m", "f"]


def test_a_plural_header_stands_for_its_key(imports, kept):
    assert imports("Noms;Compétence;Armes;Notes\nLise;13;dague;borgne").status == 0
    assert kept()["Lise"] == {
        "name": "Lise",
        "competence": 13,
        "weapon": "dague",
        "note": "borgne",
        "player": True,
    }


def test_a_plural_gives_way_to_the_key_itself(imports, kept):
    told = imports("Nom;Armes;Arme;Compétence\nLise;un lot;dague;13", "--system", "nightprowler")
    assert "column B (Armes): unknown column, left out" in told.out
    assert kept()["Lise"]["weapon"] == "dague"


def test_an_update_needs_only_the_columns_that_change(imports, kept):
    imports("Nom,Compétence,Santé,Arme,skills.vol,skills.nage\nLise,13,24,dague,9,8")
    told = imports("Nom,Santé actuelle,Dégâts,skills.vol\nLise,22,1d8,12", "--update")
    assert told.status == 0, told.err
    lise = kept()["Lise"]
    assert (lise["competence"], lise["current"]) == (13, {"sante": 22})
    assert lise["weapon"] == {"name": "dague", "damage": "1d8"}
    assert lise["skills"] == {"vol": 12, "nage": 8}


def sheet_of(name, system):
    shelf = Library(library_folder()).shelf(system)
    return checked(shelf.game, shelf.find(name, "character").table).sheet


@pytest.mark.parametrize("header", ["Dégâts", "Damage", "Arme.dégâts", "weapon.damage"])
def test_a_damage_column_changes_the_weapon_beside_it(imports, header):
    assert imports(f"Nom,Compétence,Arme,{header}\nA,13,rapière,1d8\nB,13,rapière,").status == 0
    plain = sheet_of("B", "nightprowler")["weapon"]
    assert sheet_of("A", "nightprowler")["weapon"] == plain | {"damage": "1d8"} != plain


def test_an_unlisted_weapon_needs_its_family(imports):
    told = imports("Nom,Compétence,Dégâts,Arme\nA,13,1d8,tisonnier")
    assert "row 2, column D (Arme): unknown weapon" in told.err
    assert imports("Nom,Compétence,Arme,Famille\nA,13,tisonnier,masses").status == 0
    assert sheet_of("A", "nightprowler")["weapon"]["label"] == "tisonnier"


def test_a_bow_with_its_own_damage_still_shoots(imports):
    assert imports("Nom,PV,Tir,Arme,Dégâts\nA,5,9,arc,[F]PV").status == 0
    bow = sheet_of("A", "simulacres")["attacks"][0]
    assert (bow["name"], bow["ranged"], bow["damage"]["pv"]) == ("arc", True, "F")


def test_an_export_read_back_leaves_a_note_of_several_lines(passe):
    file = library_folder() / "npcs" / "rat.toml"
    file.parent.mkdir(parents=True)
    rat = 'system = "nightprowler"\n[[fighter]]\nname = "Rat"\ncompetence = 5\nnote = "a\\nb"\n'
    file.write_text(rat, "utf-8")
    assert passe("export", "-o", "out.csv").status == 0
    assert "with the same sheet" in passe("import", "out.csv", "--update").out


def test_an_export_is_refused_sooner_than_be_empty_or_misnamed(imports, passe):
    assert "no such fighter" in passe("export", "-o", "out.csv").err
    imports(lines())
    assert ".csv file" in passe("export", "-o", "out.xlsx").err
    assert ".html file" in passe("sheet", "nightprowler/duel", "-o", "out.pdf").err
    imports("Nom,Valeur\nBandit,7")
    assert "nightprowler, solomon-kane" in passe("export", "-o", "out.csv").err
    assert not list(Path().glob("out.*"))
