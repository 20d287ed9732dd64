"""A small invented archive, with something of everything that must or must not get out."""

from datetime import UTC, datetime
from types import SimpleNamespace

from regesta import ClaimDraft
from regesta.model.verdicts import VerdictDraft
from tests.support import add_source, draft, say, who

BASE = "https://archive.example/"
RECENT = datetime.now(UTC).year - 40
SALE = "Lucas Mena vendió la mina a Inés Rojas en 1790."
DENIAL = "Lucas Mena no vendió la canoa a Pablo Soto."
RUMOUR = "Se dice que Pablo Soto vendió el trapiche a Lucas Mena."
MISTAKE = "Pablo Soto vendió la huerta a Inés Rojas."
ASIDE = "Pablo Soto firmó en casa de ZOILA QUIÑONES."
GIFT = "Zoila Quiñones donó un cáliz a Lucas Mena."
DEED = " ".join([SALE, DENIAL, RUMOUR, MISTAKE, ASIDE, GIFT, "Quiñones lloró."])
SECRET = "Ulpiano Vergara vendió el alambique a Lucas Mena de Arboleda."


def person(name):
    return {"text": name, "type": "person"}


def sale(seller, goods, buyer):
    return {"seller": person(seller), "goods": goods, "buyer": person(buyer)}


def checker(project, name="Checker", kind="person"):
    return project.acting_as(project.accounts.create(name, kind=kind, role="curator").token)


def born(project, name, year, kind="birth"):
    role, verb = {"birth": ("newborn", "nació"), "death": ("deceased", "murió")}[kind]
    text = f"{name} {verb} en {year}."
    return say(project, text, {role: person(name)}, kind=kind, verb=verb, date=str(year))


def fill(project):
    deed = add_source(project, DEED, title="Escritura", reference="Notaría 1, f. 3")

    def claim(quote, roles, verb="vendió", **fields):
        made = ClaimDraft(**draft(deed, quote, roles=roles, verb=verb, **fields))
        return project.claims.create(made).claim

    first = claim(SALE, sale("Lucas Mena", "la mina", "Inés Rojas"), date="1791")
    made = SimpleNamespace(
        deed=deed,
        superseded=first,
        sale=project.claims.correct(first.id, ClaimDraft(date="1790~")).claim,
        denial=claim(DENIAL, sale("Lucas Mena", "la canoa", "Pablo Soto"), negated=True),
        rumour=claim(RUMOUR, sale("Pablo Soto", "el trapiche", "Lucas Mena"), modality="reported"),
        rejected=claim(MISTAKE, sale("Pablo Soto", "la huerta", "Inés Rojas")),
        aside=claim(ASIDE, {"subject": person("Pablo Soto")}, verb="firmó"),
        gift=claim(
            GIFT,
            {"giver": person("Zoila Quiñones"), "goods": "un cáliz", "receiver": "Lucas Mena"},
            verb="donó",
            kind="gift",
        ),
    )
    made.lucas, made.zoila = who(made.sale, "seller"), who(made.gift, "giver")
    buyer = {"entity": made.lucas, "text": "Lucas Mena de Arboleda"}
    made.secret = say(
        project,
        SECRET,
        sale("Ulpiano Vergara", "el alambique", "") | {"buyer": buyer},
        verb="vendió",
        details={"title": "Sumario reservado"},
    )
    made.living = born(project, "Ximena Baquero", RECENT)
    project.curation.set([made.rejected.id], "rejected", note="Lo desmintió Zoila Quiñones.")
    project.curation.set([made.gift.id, made.denial.id], "curated")
    made.verdict = checker(project).verdicts.give(
        VerdictDraft(target=made.sale.id, outcome="confirm", reasons="Así se lee.")
    )
    made.undone = say(project, "Efraín Tello huyó.", {"subject": "Efraín Tello"}, verb="huyó")
    project.history.undo(made.undone.action)
    project.history.undo(project.history.list(about=made.undone.source_id).items[0].id)
    return made
