"""Writes a document as flat OpenDocument text, for LibreOffice. Shapes are left out, and text is not turned."""

from html import escape

from .keys import Keys
from .model import Box, Canvas, Columns, Document, Node, PageBreak, Row, Run, Table, Text

_BREAK = 'fo:break-before="page" fo:line-height="2pt"'
_SPACES = {name: name for name in ("office", "style", "text", "table")}
_SPACES |= {"draw": "drawing", "fo": "xsl-fo-compatible", "svg": "svg-compatible"}


class OdtWriter:
    def __init__(self, document: Document, keys: Keys) -> None:
        self.document, self.keys = document, keys
        self.styles: dict[tuple[str, str], str] = {}

    def style(self, family: str, attributes: str, content: str = "") -> str:
        tag = f"style:{family}-properties"
        return self.styles.setdefault((family, f"<{tag} {attributes}>{content}</{tag}>"), f"s{len(self.styles)}")

    def run(self, node: Text, run: Run) -> str:
        text, style, key = self.keys.ink(node, run)
        font = f'fo:color="{key}" fo:font-family="{style.font}" fo:font-size="{round(style.size * 2) / 2}pt"'
        font += ' fo:font-weight="bold"' * (style.weight > 450) + ' fo:font-style="italic"' * style.italic
        font += f' style:font-family-asian="{style.font}" style:font-size-asian="{round(style.size * 2) / 2}pt"'
        font += ' style:font-weight-asian="bold"' * (style.weight > 450)
        font += ' style:text-underline-style="solid"' * style.underline
        font += ' style:text-position="super 60%"' * run.raised
        text = escape(text).replace("\n", "<text:line-break/>") + "<text:tab/>" * (run is node.marker)
        return f'<text:span text:style-name="{self.style("text", font)}">{text}</text:span>'

    def text(self, node: Text) -> str:
        style = node.style
        options = (
            f'fo:margin-top="{style.before:.1f}pt" fo:margin-bottom="{style.after:.1f}pt" fo:orphans="2" fo:widows="2" '
            f'fo:margin-left="{style.left:.1f}pt" fo:text-indent="{style.indent:.1f}pt" fo:text-align="{style.align}" '
            f'fo:line-height="{style.size * style.leading:.1f}pt"' + ' fo:keep-with-next="always"' * style.sticky
        )
        runs = "".join(self.run(node, run) for run in [node.marker, *node.runs] if run)
        xml = f'<text:p text:style-name="{self.style("paragraph", options)}">{runs}</text:p>'
        return xml + (self.node(node.inset) if node.inset else "")

    def cell(self, box: Box, span: int, valign: str) -> str:
        options = f'style:vertical-align="{box.valign or valign}" fo:background-color="{box.fill or "transparent"}"'
        for side, pad in zip(("top", "left", "bottom", "right"), box.pad * 2, strict=True):
            options += f' fo:padding-{side}="{pad:.1f}pt"'
        options += "".join(f' fo:border-{side}="{w}pt solid {color}"' for side, (w, color) in box.rules.items())
        options = f'table:style-name="{self.style("table-cell", options)}" table:number-columns-spanned="{span}"'
        xml = f"<table:table-cell {options}>{self.nodes(box.children)}</table:table-cell>"
        return xml + "<table:covered-table-cell/>" * (span - 1)

    def table(self, node: Table, whole: bool = True) -> str:
        options = f'style:width="{sum(node.widths):.1f}pt" table:align="left" table:border-model="collapsing"'
        options += ' style:may-break-between-rows="false"' * (whole and len(node.rows) < 13)
        name = self.style("table", f'{options} fo:margin-bottom="{node.space:.1f}pt"')
        columns = (self.style("table-column", f'style:column-width="{width:.1f}pt"') for width in node.widths)
        xml = "".join(f'<table:table-column table:style-name="{column}"/>' for column in columns)
        row_style = self.style("table-row", f'fo:keep-together="{"always" if whole else "auto"}"')
        rows = [
            f'<table:table-row table:style-name="{row_style}">'
            + "".join(self.cell(cell, span, valign) for (cell, span), valign in zip(row, node.valign, strict=False))
            + "</table:table-row>"
            for row in node.rows
        ]
        if node.repeated:
            xml += f"<table:table-header-rows>{''.join(rows[: node.repeated])}</table:table-header-rows>"
        return f'<table:table table:style-name="{name}">{xml}{"".join(rows[node.repeated :])}</table:table>'

    def node(self, node: Node) -> str:
        match node:
            case PageBreak():
                return f'<text:p text:style-name="{self.style("paragraph", _BREAK)}"/>'
            case Text():
                return self.text(node)
            case Table():
                return self.table(node)
            case Box() if node.fill or node.rules:
                options = f'table:align="margins" fo:margin-top="{node.before}pt" fo:margin-bottom="{node.after}pt"'
                xml = f"<table:table-column/><table:table-row>{self.cell(node, 1, 'top')}</table:table-row>"
                return f'<table:table table:style-name="{self.style("table", options)}">{xml}</table:table>'
            case Box():
                return self.nodes(node.children)
            case Row():
                cells = [(part, 1) for cell in node.cells for part in (cell, Box([]))][:-1]
                widths = [part for width in node.widths for part in (width, node.gap)][:-1]
                return self.table(Table([cells], widths, 0, ["top"] * len(cells), node.after), whole=False)
            case Columns():
                columns = f'<style:columns fo:column-count="{node.count}" fo:column-gap="{node.gap:.1f}pt"/>'
                name = f'text:style-name="{self.style("section", "", columns)}" text:name="c{len(self.keys.owners)}"'
                return f"<text:section {name}>{self.nodes(node.children)}</text:section>"
            case Canvas():
                return self.nodes([item.node for item in node.items])

    def nodes(self, nodes: list[Node]) -> str:
        tiny = self.style("paragraph", 'fo:line-height="2pt"')
        return "".join(map(self.node, nodes)) or f'<text:p text:style-name="{tiny}"/>'

    def write(self) -> str:
        document, body = self.document, ""
        options = 'style:wrap="run-through" draw:fill="none" draw:stroke="none" fo:padding="0pt" fo:border="none"'
        for axis, origin in ("horizontal", "left"), ("vertical", "top"):
            options += f' style:{axis}-pos="from-{origin}" style:{axis}-rel="page"'
        frame = self.style("graphic", options)
        for number, sheet in enumerate(document.sheets, 1):
            for item in sheet.items:
                body += (
                    f'<draw:frame draw:style-name="{frame}" text:anchor-type="page" text:anchor-page-number="{number}" '
                    f'svg:x="{item.x:.1f}pt" svg:y="{item.y:.1f}pt" svg:width="{item.width:.1f}pt">'
                    f'<draw:text-box fo:min-height="5pt">{self.node(item.node)}</draw:text-box></draw:frame>'
                )
        body += self.nodes([]) + self.nodes(document.body)
        styles = "".join(
            f'<style:style style:name="{name}" style:family="{family}"'
            + ' style:parent-style-name="Frame"' * (family == "graphic")
            + f">{xml}</style:style>"
            for (family, xml), name in self.styles.items()
        )
        sides = zip(("top", "right", "bottom", "left"), document.margins, strict=True)
        page = f'fo:page-width="{document.width}pt" fo:page-height="{document.height}pt"'
        page += "".join(f' fo:margin-{side}="{value:.0f}pt"' for side, value in sides)
        spaces = " ".join(f'xmlns:{a}="urn:oasis:names:tc:opendocument:xmlns:{b}:1.0"' for a, b in _SPACES.items())
        return (
            f'<?xml version="1.0" encoding="UTF-8"?><office:document {spaces} office:version="1.3" '
            'office:mimetype="application/vnd.oasis.opendocument.text">'
            '<office:styles><style:style style:name="Frame" style:family="graphic"/></office:styles>'
            f'<office:automatic-styles>{styles}<style:page-layout style:name="page">'
            f"<style:page-layout-properties {page}/></style:page-layout></office:automatic-styles>"
            '<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page"/>'
            f"</office:master-styles><office:body><office:text>{body}</office:text></office:body></office:document>"
        )
