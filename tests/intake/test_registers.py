"""Registers: from a table and its mapping to cited claims."""

import datetime
import unicodedata

import openpyxl
import pytest

from regesta.resources import bundled
from tests.intake.registers import HEADER, MAPPING, ROWS, write
from tests.support import all_quads, who

CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
BAPTISMS = [
    ("baptism", "", "1750-03-14", "Inés Quiñones", "Blas Ocampo", "Nóvita"),
    ("baptism", "", "1751-06-20", "Mateo Lerma", "Blas Ocampo", "Tadó"),
    ("baptism", "", "1752-11-30", "Rufina Peñalosa", "Simón Urrutia", "Nóvita"),
]


def test_a_row_gives_an_act_with_kinship_and_status_each_cited_to_its_cells(archive):
    archive.register().json()
    assert archive.said("baptism") == BAPTISMS
    parentage = archive.claim("parentage", "Inés Quiñones")
    assert parentage.quote == "nombre: Inés; apellido: Quiñones; padre: Lucas Quiñones"
    assert parentage.grounding.locator == "fila 2"
    assert parentage.entity(parentage.participants[0]).sex == "female"
    assert {(c.origin, c.trust, c.support) for c in archive.claims()} == {
        ("external_import", "model", "explicit")
    }
    entry = archive.project.entries.get(who(parentage, "child"))
    assert "14 de marzo de 1750" in entry.paragraph


def test_a_baptism_gives_no_birth_and_a_blank_cell_no_claim(archive):
    archive.register().json()
    assert archive.claims("birth") == []
    assert (len(archive.claims("parentage")), len(archive.claims("status"))) == (2, 2)


def test_a_shared_surname_column_invents_no_father(archive):
    mapping = MAPPING.replace('name = "padre"', 'name = ["padre", "apellido"]')
    rows = [ROWS[1].replace("Gil Lerma", "[roto]"), ROWS[2]]
    archive.register(rows, mapping=mapping).json()
    assert archive.said("parentage") == [("parentage", "", "", "Mateo Lerma", "[…] Lerma")]


def test_people_of_one_name_stay_apart_by_row_unless_the_import_joins_them(archive):
    action = archive.register().json()["action"]
    assert (archive.names().count("Blas Ocampo"), archive.names().count("Nóvita")) == (2, 1)
    archive.project.history.undo(action)
    archive.register(ROWS, "--join-names").json()
    assert archive.names().count("Blas Ocampo") == 1
    assert archive.register(ROWS, "--join-names").json()["action"] is None


def test_tables_that_share_a_scheme_of_keys_share_their_people(archive):
    mapping = 'id_scheme = "padrón"\n' + MAPPING.replace('"padrino" }', '"padrino", id = "clave" }')
    mapped = write(archive.folder, "m.toml", mapping)
    for name, row in (("uno.csv", ROWS[0]), ("dos.csv", ROWS[2])):
        archive.file(name, f"{HEADER},clave\n{row},P7", "--mapping", mapped).json()
    assert len({who(claim, "godparent") for claim in archive.claims("baptism")}) == 1


def test_a_claim_can_depend_on_a_cell_and_a_cell_can_be_a_list(archive):
    mapping = """
        columns = [{ names = "padrinos", separator = "|" }]
        [act]
        kind = "baptism"
        roles = { baptised = "nombre", godparent = "padrinos" }
        when = { tipo = "bautismo" }
    """
    rows = ["Bautismo.,Inés Roa,Gil Lerma | [ilegible] | Ana Paz", "confirmación,Luis Roa,"]
    receipt = archive.register(rows, header="tipo,nombre,padrinos", mapping=mapping).json()
    assert archive.said() == [("baptism", "", "", "Inés Roa", "Gil Lerma", "Ana Paz")]
    assert receipt["report"]["left_out"] == {"illegible cells": 1, "rows that give nothing": 1}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("Libro 1, de bautismos\n\n" + CLEAN.replace("\n", "\n,,,\n"), "utf-8-sig"),
        ("sep=|\n" + CLEAN.replace(HEADER, HEADER.upper()).replace(",", "|"), "utf-8"),
        (unicodedata.normalize("NFD", CLEAN.replace(",", ", ")), "utf-8"),
        (CLEAN.replace("1750-03-14", "14/03/1750").replace("1751-06-20", "20 jun 1751"), "cp850"),
    ],
    ids=["semicolons", "tabs", "title", "capitals", "decomposed", "dates"],
)
def test_a_table_saved_another_way_gives_the_same_claims(archive, text, encoding):
    file = write(archive.folder, "b.csv", text, encoding)
    archive.add(file, "--mapping", write(archive.folder, "m.toml", MAPPING)).json()
    assert archive.said("baptism") == BAPTISMS


def test_a_workbook_gives_the_same_claims_and_reports_its_other_sheets(archive):
    book = openpyxl.Workbook()
    book.active.append(["Notas del transcriptor"])
    sheet = book.create_sheet("Partidas")
    for row in (HEADER, *ROWS):
        sheet.append(row.split(","))
    sheet["A4"] = datetime.date(1902, 11, 30)
    mapping = write(archive.folder, "m.toml", MAPPING)
    book.save(archive.folder / "b.xlsx")
    report = archive.add(archive.folder / "b.xlsx", "--mapping", mapping).json()["report"]
    assert archive.said("baptism")[:2] == BAPTISMS[:2]
    assert archive.said("baptism")[2][2] == "1902-11-30"
    assert report["left_out"] == {"rows of the sheet Sheet": 1}


def test_a_year_that_a_program_saved_as_a_number_is_a_year(archive):
    archive.register([ROWS[1].replace("1751-06-20", "1751.0").replace("Tadó", "#REF!")]).json()
    assert archive.said("baptism") == [("baptism", "", "1751", "Mateo Lerma", "Blas Ocampo")]


def test_an_ambiguous_date_follows_the_stated_order_or_asks_for_one(archive):
    rows = [ROWS[0].replace("1750-03-14", "03/04/1750")]
    asked = archive.register(rows)
    assert asked.code == 1
    assert all(words in asked.err for words in ("row 2", "03/04/1750", "date_order"))
    for order, date in (("dmy", "1750-04-03"), ("mdy", "1750-03-04")):
        archive.register(rows, mapping=f'date_order = "{order}"\n{MAPPING}').json()
        assert archive.said("baptism")[0][2] == date


def test_ditto_illegible_and_blank_cells_are_told_apart(archive):
    rows = [
        ROWS[0],
        "Ídem,Mateo,Lerma,h,[ilegible],id.,ídem,",
        "[roto],Rufina,Peña[...],f,desconocido,,,",
    ]
    report = archive.register(rows).json()["report"]
    repeated = archive.claim("baptism", "Mateo Lerma")
    assert ("baptism", "", "1750-03-14", "Mateo Lerma", "Blas Ocampo", "Nóvita") in archive.said()
    assert "lugar: Nóvita (ídem)" in repeated.quote
    assert "apellido: Peña[...]" in archive.claim("baptism", "Rufina").quote
    assert len(archive.claims("parentage")) == 1
    assert report["left_out"] == {"illegible cells": 3, "cells marked as unknown": 1}
    assert report["taken"]["ditto cells, read from the row above"] == 3


def test_every_bad_row_is_named_at_once_and_nothing_is_stored(archive):
    rows = [
        ROWS[0].replace("1750-03-14", "31/02/1750"),
        ROWS[1],
        ROWS[2].replace("parda", "ídem"),
        ROWS[0] + ",de más",
    ]
    before = all_quads(archive.project)
    refused = archive.register(rows)
    assert refused.code == 1
    assert [n for n in range(2, 6) if f"bautismos.csv, row {n}:" in refused.err] == [2, 4, 5]
    assert all_quads(archive.project) == before
    skipped = archive.register(rows, "--skip-invalid").json()["report"]["skipped"]
    assert len(skipped) == 3
    assert archive.said("baptism") == BAPTISMS[1:2]
    archive.register().json()
    assert archive.said("baptism") == BAPTISMS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"mapping": MAPPING.replace('"baptism"', '"christening"')}, "act.kind"),
        ({"mapping": MAPPING.replace("baptised =", "buyer =")}, "not a role of a baptism"),
        ({"mapping": MAPPING.replace('term = "calidad"', "")}, "the source's word"),
        ({"mapping": "[act"}, "not TOML"),
        ({"mapping": 'id = "padrino"\n' + MAPPING}, "also that of row 2"),
        ({"header": HEADER.replace("lugar", "sitio")}, "needs lugar"),
        ({"header": HEADER + ",lugar"}, "two columns are called lugar"),
        ({"rows": [ROWS[0], '1751,"Mateo,Lerma', ROWS[2]]}, "row 3: a quotation mark"),
        ({"rows": []}, "no rows"),
    ],
)
def test_a_faulty_mapping_or_table_is_refused_with_its_cause(archive, arguments, cause):
    refused = archive.register(**arguments)
    assert refused.code == 1
    assert cause in refused.err


def test_a_person_who_is_sold_is_never_goods(archive):
    mapping = """
        people.sold = { name = "persona" }
        [act]
        kind = "sale"
        roles = { seller = "vendedor", buyer = "comprador", goods = "sold" }
        date = ["año", "mes", "día"]
        amount = "precio"
    """
    header = "año,mes,día,vendedor,comprador,persona,precio"
    rows = ['1790,mayo,3,"Lerma, Gil",Don Blas Ocampo,Juana,200 pesos']
    archive.register(rows, header=header, mapping=mapping).json()
    (sale,) = archive.claims()
    assert [(p.role, p.text) for p in sale.participants] == [
        ("seller", "Gil Lerma"),
        ("buyer", "Blas Ocampo"),
        ("person_transferred", "Juana"),
    ]
    assert (sale.date.edtf, sale.amount) == ("1790-05-03", "200 pesos")


def test_a_table_can_hold_one_text_in_each_row(archive):
    mapping = 'id = "n"\n[text]\ncolumn = "texto"\ndate = "fecha"\nreference = "signatura"'
    rows = ['7,1790,Caja 1,"Primera línea...\nsegunda."', "8,1791,ídem,Otro.", "9,1792,Caja 2,"]
    receipt = archive.register(rows, header="n,fecha,signatura,texto", mapping=mapping).json()
    first, second = archive.project.sources.list().items
    assert archive.project.sources.text(first.id).content == "Primera línea...\nsegunda."
    assert (second.key, second.reference, second.date.edtf) == ("bautismos.csv#8", "Caja 1", "1791")
    assert receipt["report"]["left_out"] == {"rows with no text": 1}


def test_a_suggested_mapping_imports_as_it_is_and_lists_what_it_did_not_understand(archive, cli):
    file = write(archive.folder, "bautismos.csv", CLEAN.replace("calidad", "edad del padre"))
    suggested = cli("mapping", "suggest", file, "-p", archive.folder)
    assert "# Not mapped:\n#   edad del padre" in suggested.out
    archive.add(file, "--mapping", write(archive.folder, "m.toml", suggested.out)).json()
    assert archive.said("baptism") == BAPTISMS
    assert len(archive.claims("parentage")) == 2


@pytest.mark.parametrize(
    ("file", "act", "first"),
    [("matrimonios", "marriage", "1816-12-06"), ("entierros", "burial", "1846-10-06")],
)
def test_the_shipped_mappings_read_the_sondondo_registers(archive, shared, file, act, first):
    whole = shared / "corpora" / "table-sondondo-parish" / f"{file}_clean.csv"
    opening = "\n".join(whole.read_text(encoding="utf-8").splitlines()[:41])
    mapping = bundled("examples") / "mappings" / f"sondondo-{act}s.toml"
    archive.file(whole.name, opening, "--mapping", mapping).json()
    acts = archive.claims(act)
    assert (len(acts), acts[0].date.edtf) == (40, first)
    births = [claim.date.edtf for claim in archive.claims("birth") if claim.date]
    assert all(len(date) == 5 and date.endswith("~") for date in births)
    assert archive.claims("death") == []
