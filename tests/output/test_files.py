import csv
import io
from fractions import Fraction
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image

from bjodds import Chart, analysis
from bjodds.output.data import csv_lines
from tests.helpers import game

TITLE = '<script>"Ann & Bob"</script>'


@pytest.mark.parametrize("size", ["page", "pocket"])
def test_pictures_carry_the_title_the_rules_and_the_legend(size):
    chart = game("H17 LS").chart().titled(TITLE)
    svg = ElementTree.fromstring(chart.render("svg", size=size))
    [page] = pypdfium2.PdfDocument(chart.render("pdf", size=size))
    for text in (" ".join(svg.itertext()), page.get_textpage().get_text_bounded()):
        for part in (TITLE, "6D H17", "surrender, else split", "A,A"):
            assert part in text
    picture = Image.open(io.BytesIO(chart.render("png", size=size)))
    assert picture.width / picture.height == pytest.approx(
        page.get_width() / page.get_height(), rel=0.01
    )
    assert (0x4D, 0xBB, 0x9D) in {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}


def test_text_stays_text_in_a_spreadsheet():
    cells = ["=1+1", "+A1", "-2+3", "@x", " =1", "-0.5", "-", "6 10", Fraction(1, 2), -0.1]
    expected = ["'=1+1", "'+A1", "'-2+3", "'@x", "' =1", "-0.5", "-", "6 10", "'1/2", "-0.1"]
    assert next(csv.reader([csv_lines([cells])])) == expected


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_charts_name_stays_text_in_its_grade(format):
    grade = analysis.grade(game(), Chart(game().chart().cells, TITLE))
    assert "<script>" not in grade.render(format)
    assert "&lt;script" in grade.render(format)
