"""A chart as a picture. SVG, PDF and PNG all come from one drawing."""

import io
from typing import NamedTuple

from bjodds.errors import BjoddsError, needs_extra, quoted
from bjodds.output.report import Report, Table

with needs_extra("pictures", "Drawing a chart"):
    import pypdfium2
    from reportlab.graphics import renderPDF, renderSVG
    from reportlab.graphics.shapes import Drawing, Rect, String
    from reportlab.lib.colors import HexColor, white
    from reportlab.lib.utils import simpleSplit
    from reportlab.pdfbase.pdfmetrics import stringWidth

_FONT, _BOLD = "Helvetica", "Helvetica-Bold"
_INK = HexColor("#111111")
_PIXELS_ACROSS = 1200


class _Paper(NamedTuple):
    """In points."""

    width: float
    height: float
    margin: float
    text: float


# The page fits both A4 and US Letter. The card is 3.5 by 5 inches.
_PAPERS = {"page": _Paper(595, 792, 40, 10), "pocket": _Paper(252, 360, 10, 5.4)}


def as_svg(report: Report, *, size: str = "page") -> str:
    drawing = _draw(report, size)
    # reportlab names a bold font as a family of its own, which browsers do not know.
    sans = "font-family: Helvetica, Arial, sans-serif;"
    svg: str = renderSVG.drawToString(drawing).replace(f"font-family: {_FONT};", sans)
    return svg.replace(f"font-family: {_BOLD};", f"{sans} font-weight: bold;")


def as_pdf(report: Report, *, size: str = "page") -> bytes:
    if report.title.encode("cp1252", "replace").decode("cp1252") != report.title:
        raise BjoddsError(
            "PDF and PNG have only Western European letters. Change the title, or use SVG."
        )
    return renderPDF.drawToString(_draw(report, size))


def as_png(report: Report, *, size: str = "page") -> bytes:
    with pypdfium2.PdfDocument(as_pdf(report, size=size)) as document:
        scale, png = _PIXELS_ACROSS / document[0].get_width(), io.BytesIO()
        document[0].render(scale=scale).to_pil().save(png, "PNG", dpi=(72 * scale, 72 * scale))
    return png.getvalue()


def _draw(report: Report, size: str) -> Drawing:
    if size not in _PAPERS:
        raise BjoddsError(f"Unknown size {quoted(size)}. Choose {' or '.join(_PAPERS)}.")
    paper = _PAPERS[size]
    sheet = _Sheet(paper)
    sheet.write(report.title, _BOLD, 1.7)
    for line in (*report.setting, *report.summary):
        sheet.write(line)
    legend = sheet.legend_lines(report)
    rows = sum(len(table.rows) + 1.2 for table in report.tables)
    room = sheet.top - paper.margin - (len(legend) + 0.5) * 1.6 * paper.text
    for table in report.tables:
        sheet.grid(table, min(room / rows, 3 * paper.text))
    sheet.top -= 0.8 * paper.text
    for entries in legend:
        for left, code in entries:
            tone, height = report.legend[code], 1.35 * paper.text
            sheet.box(code, left, 2 * paper.text, height, tone.fill)
            sheet.text(tone.meaning, left + 2.4 * paper.text, sheet.top - paper.text)
        sheet.top -= 1.6 * paper.text
    return sheet.drawing


class _Sheet:
    """A drawing that fills from the top down."""

    def __init__(self, paper: _Paper) -> None:
        self.paper, self.top = paper, paper.height - paper.margin
        self.width = paper.width - 2 * paper.margin
        self.drawing = Drawing(paper.width, paper.height)
        self.drawing.add(Rect(0, 0, paper.width, paper.height, fillColor=white, strokeColor=None))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        font: str = _FONT,
        size: float = 0,
        *,
        centred: bool = False,
    ) -> None:
        drawn = String(x, y, text, fontName=font, fontSize=size or self.paper.text, fillColor=_INK)
        drawn.textAnchor = "middle" if centred else "start"
        self.drawing.add(drawn)

    def write(self, text: str, font: str = _FONT, scale: float = 1) -> None:
        size = scale * self.paper.text
        for line in simpleSplit(text, font, size, self.width):
            self.text(line, self.paper.margin, self.top - size, font, size)
            self.top -= 1.25 * size

    def box(self, text: str, left: float, width: float, height: float, fill: str | None) -> None:
        if fill:
            shape = Rect(left, self.top - height, width, height, fillColor=HexColor(fill))
            shape.strokeColor, shape.strokeWidth = white, self.paper.text / 10
            self.drawing.add(shape)
        size = min(0.72 * height, 1.3 * self.paper.text)
        self.text(
            text, left + width / 2, self.top - height / 2 - 0.35 * size, _BOLD, size, centred=True
        )

    def grid(self, table: Table, height: float) -> None:
        width = self.width / (len(table.columns) + 0.6)
        self.top -= 0.2 * height
        for name, *cells in ([column.heading for column in table.columns], *table.shown()):
            self.box(name, self.paper.margin, 1.6 * width, height, None)
            for place, cell in enumerate(cells):
                tone = (table.tones or {}).get(cell)
                left = self.paper.margin + (place + 1.6) * width
                self.box(cell, left, width, height, tone.fill if tone else None)
            self.top -= height

    def legend_lines(self, report: Report) -> list[list[tuple[float, str]]]:
        """Each line's codes, with their left edges."""
        lines: list[list[tuple[float, str]]] = [[]]
        used = 0.0
        for code, tone in report.legend.items():
            width = 3.4 * self.paper.text + stringWidth(tone.meaning, _FONT, self.paper.text)
            if used + width > self.width:
                lines.append([])
                used = 0
            lines[-1].append((self.paper.margin + used, code))
            used += width
        return lines
