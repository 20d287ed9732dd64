"""An invented register of baptisms, and ways to import it."""

MAPPING = """
title = "Bautismos"
language = "es"

[people]
child = { name = ["nombre", "apellido"], sex_column = "sexo" }
father = { name = "padre", sex = "male" }
godparent = { name = "padrino" }

[act]
kind = "baptism"
roles = { baptised = "child", godparent = "godparent", place = "lugar" }
date = "fecha"

[[claims]]
kind = "parentage"
roles = { child = "child", father = "father" }

[[claims]]
kind = "status"
roles = { subject = "child" }
term = "calidad"
date = "fecha"
"""
HEADER = "fecha,nombre,apellido,sexo,padre,padrino,lugar,calidad"
ROWS = [
    "1750-03-14,Inés,Quiñones,f,Lucas Quiñones,Blas Ocampo,Nóvita,libre",
    "1751-06-20,Mateo,Lerma,h,Gil Lerma,Blas Ocampo,Tadó,",
    "1752-11-30,Rufina,Peñalosa,f,,Simón Urrutia,Nóvita,parda",
]


def write(folder, name, text, encoding="utf-8"):
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode(encoding))
    return file


class Archive:
    """A folder of the user's, and the command that adds from it."""

    def __init__(self, folder, project, cli):
        self.folder, self.project, self._cli = folder, project, cli

    def add(self, *arguments):
        return self._cli("add", *arguments, "-p", self.project.path, "--json")

    def file(self, name, text, *arguments):
        return self.add(write(self.folder, name, text), *arguments)

    def register(self, rows=ROWS, *arguments, header=HEADER, mapping=MAPPING):
        mapped = write(self.folder, "mapping.toml", mapping)
        text = "\n".join([header, *rows]) + "\n"
        return self.file("bautismos.csv", text, "--mapping", mapped, *arguments)

    def claims(self, kind=None, **filters):
        return list(self.project.claims.list(kind=kind, **filters).items)

    def claim(self, kind, name):
        (found,) = (c for c in self.claims(kind) if c.participants[0].text == name)
        return found

    def said(self, kind=None):
        """What the claims in force say, in a form to compare."""
        return sorted(
            (c.kind, c.term or "", c.date.edtf if c.date else "", *(p.text for p in c.participants))
            for c in self.claims(kind)
        )

    def names(self):
        return sorted(entity.name for entity in self.project.entities.list().items)

    def is_sound(self):
        drift = self.project.workspace.store.drift()
        return not (drift.add or drift.remove)
