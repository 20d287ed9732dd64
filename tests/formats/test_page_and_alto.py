import io

import pytest
from PIL import Image

from regesta.errors import InvalidError

LINES = ["Tomás Rentería ven-", "dió la mina."]


def image(width=1000, height=2000):
    stream = io.BytesIO()
    Image.new("1", (width, height)).save(stream, "PNG")
    return stream.getvalue()


def page_line(row, text):
    top = 100 + 50 * row
    return (
        f'<TextLine id="l{row}"><Coords points="20,{top} 820,{top} 820,{top + 40}"/>'
        f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextLine>"
    )


def page(picture="f1.png", rows=None):
    lines = "".join(page_line(row, text) for row, text in rows or enumerate(LINES))
    return f"""<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
    <Page imageFilename="{picture}" imageWidth="1000" imageHeight="2000">
    <TextRegion id="n" type="page-number">{page_line(-1, "12")}</TextRegion>
    <TextRegion id="r">{lines}</TextRegion></Page></PcGts>"""


def alto(picture="f1.png", unit="pixel"):
    return f"""<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Description>
    <MeasurementUnit>{unit}</MeasurementUnit>
    <sourceImageInformation><fileName>{picture}</fileName></sourceImageInformation></Description>
    <Layout><Page WIDTH="1000" HEIGHT="2000" PRINTED_IMG_NR="12"><PrintSpace><TextBlock>
    <TextLine ID="l0" HPOS="20" VPOS="100" WIDTH="800" HEIGHT="40"><String CONTENT="Tomás"/><SP/>
    <String CONTENT="Rentería"/><SP/><String CONTENT="ven"/><HYP CONTENT="-"/></TextLine>
    <TextLine ID="l1" HPOS="20" VPOS="150" WIDTH="800.0" HEIGHT="40">
    <String CONTENT="dió la mina."/></TextLine>
    </TextBlock></PrintSpace></Page></Layout></alto>"""


both = pytest.mark.parametrize("layout", [page, alto])


@both
def test_a_quote_resolves_to_its_lines_on_the_image(write, read, layout):
    found = read(write("xml/f1.xml", layout()), write("f1.png", image()))
    text = found.source.transcript
    assert found.pages == [("12", "Tomás Rentería vendió la mina.")]
    assert [(line.key, line.written) for line in text.lines] == [("l0", LINES[0]), ("l1", None)]
    start = text.content.index("vendió")
    boxes = [(r.x, r.y, r.width, r.height) for r in text.regions(start, start + 6)]
    assert boxes == [(20, 100, 800, 40), (20, 150, 800, 40)]
    assert text.pages[0].image == found.source.images[0].sha256


@both
def test_regions_follow_a_smaller_copy_of_the_image(write, read, layout):
    found = read(write("f1.xml", layout()), write("f1.png", image(500, 1000)))
    region = found.source.transcript.lines[0].region
    assert (region.x, region.y, region.width, region.height) == (10, 50, 400, 20)


@both
def test_an_image_that_was_not_given_is_never_taken(write, read, layout):
    outside = write("private.png", image())
    for path in (outside, "../private.png"):
        found = read(write("given/f1.xml", layout(path)).parent)
        assert found.source.images == ()
        assert found.left_out == {"page images that were not among the files given": 1}


def test_tenths_of_a_millimetre_are_not_passed_off_as_pixels(write, read):
    found = read(write("f1.xml", alto(unit="mm10")))
    assert [line.region for line in found.source.transcript.lines] == [None, None]


def test_a_stray_line_is_put_where_it_stands_on_the_page(write, read):
    rows = [(0, "a"), (4, "e"), (1, "b"), (2, "c"), (3, "d")]
    assert read(write("f1.xml", page(rows=rows))).text == "a b c d e"


def test_bad_coordinates_are_named_by_line_and_element(write, read):
    with pytest.raises(InvalidError, match=r"f1\.xml, line 4, <Coords>: its points"):
        read(write("f1.xml", page().replace("20,100", "20,nan")))


@both
def test_a_claim_on_an_added_page_cites_its_region(write, cli, project, api, tmp_path, layout):
    write("f1.png", image())
    assert cli("add", write("f1.xml", layout()).parent, "-p", tmp_path / "project").code == 0
    source = api.get("/api/sources").json()["items"][0]["id"]
    claim = {"text": "Se vendió.", "grounding": {"source": source, "quote": "la mina"}}
    assert api.post("/api/claims", json=claim).is_success
    [stored] = cli("claims", "--json", "-p", tmp_path / "project").json()
    assert stored["grounding"]["page"] == "12"
    assert [region["y"] for region in stored["grounding"]["regions"]] == [150]
