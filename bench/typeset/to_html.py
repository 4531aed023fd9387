"""Writes a document as HTML, for Chromium or WeasyPrint."""

from html import escape

from .keys import Keys
from .model import Box, Canvas, Columns, Document, Node, PageBreak, Row, Run, Style, Table, Text


def _font(style: Style) -> str:
    css = f"font:{'italic ' * style.italic}{style.weight} {style.size:.2f}pt/{style.leading:.2f} '{style.font}';"
    return css + f"letter-spacing:{style.tracking:.2f}pt;"


def _frame(box: Box) -> str:
    css = f"padding:{box.pad[0]:.1f}pt {box.pad[1]:.1f}pt;border-radius:{box.radius:.1f}pt;"
    css += "".join(f"border-{side}:{width}pt solid {color};" for side, (width, color) in box.rules.items())
    return css + (f"background:{box.fill};" if box.fill else "")


class HtmlWriter:
    def __init__(self, document: Document, keys: Keys, weasyprint: bool) -> None:
        self.document, self.keys, self.weasyprint = document, keys, weasyprint

    def run(self, node: Text, run: Run) -> str:
        text, style, key = self.keys.ink(node, run)
        css = f"color:{key};" + (_font(style) if run.style else "") + "text-decoration:underline;" * style.underline
        css += "font-size:65%;vertical-align:super;line-height:0;" * run.raised
        html = f'<span style="{css}">{escape(text).replace(chr(10), "<br>")}</span>'
        if node.leader and self.weasyprint:
            return f'{html}<span class="leader" style="color:{key}"></span>'
        if node.leader:
            return f'{html}<span style="color:{key};flex:1;width:0;overflow:hidden">{"." * 250}</span>'
        return html

    def text(self, node: Text) -> str:
        style, html, start = node.style, "", "right" if self.document.rtl else "left"
        if marker := node.marker:
            size = f"width:{style.size * 0.35:.1f}pt;height:{style.size * 0.35:.1f}pt;vertical-align:0.12em"
            color = (marker.style or style).color
            shape = f'<span style="display:inline-block;{size};border-radius:50%;background:{color}"></span>'
            css = f"display:inline-block;text-indent:0;text-align:start;min-width:{node.marker_width:.1f}pt"
            html = f'<span style="{css}">{self.run(node, marker) if marker.text else shape}</span>'
        for run in node.runs:
            if (inset := node.inset) and run is node.runs[-1]:
                margin = "margin-right" if inset.side == "left" else "margin-left"
                css = f"float:{inset.side};width:{inset.width:.1f}pt;{margin}:8pt;text-indent:0"
                html += f'<div style="{css}">{self.node(inset)}</div>'
            html += self.run(node, run)
        css = _font(style) + f"text-align:{style.align};margin:{style.before:.1f}pt 0 {style.after:.1f}pt;"
        css += f"padding-{start}:{style.left:.1f}pt;text-indent:{style.indent:.1f}pt;"
        css += "break-after:avoid;break-inside:avoid;" * style.sticky + "display:flow-root;" * bool(node.inset)
        css += "display:flex;" * (node.leader and not self.weasyprint)
        return f'<div style="{css}">{html}</div>'

    def table(self, node: Table) -> str:
        rows = []
        for row in node.rows:
            html, column = "", 0
            for cell, span in row:
                css = f"{_frame(cell)}vertical-align:{cell.valign or node.valign[column]}"
                html += f'<td colspan="{span}" rowspan="{cell.rowspan}" style="{css}">{self.nodes(cell.children)}</td>'
                column += span
            rows.append(f"<tr>{html}</tr>")
        columns = "".join(f'<col style="width:{width:.1f}pt">' for width in node.widths)
        head, body = "".join(rows[: node.repeated]), "".join(rows[node.repeated :])
        css = f"width:{sum(node.widths):.1f}pt;margin-bottom:{node.space:.1f}pt"
        return f'<table style="{css}">{columns}<thead>{head}</thead><tbody>{body}</tbody></table>'

    def node(self, node: Node) -> str:
        match node:
            case PageBreak():
                return '<div style="break-before:page"></div>'
            case Text():
                return self.text(node)
            case Table():
                return self.table(node)
            case Box():
                css = f"{_frame(node)}margin:{node.before:.1f}pt 0 {node.after:.1f}pt;"
                return f'<div style="{css}{"break-inside:avoid" * node.whole}">{self.nodes(node.children)}</div>'
            case Row():
                gap = f'<div style="display:table-cell;width:{node.gap:.1f}pt"></div>'
                html = gap.join(
                    f'<div style="display:table-cell;vertical-align:top;width:{width:.1f}pt;{_frame(cell)}">'
                    f"{self.nodes(cell.children)}</div>"
                    for cell, width in zip(node.cells, node.widths, strict=True)
                )
                css = f"display:table;table-layout:fixed;width:100%;margin-bottom:{node.after:.1f}pt;"
                return f'<div style="{css}{"break-inside:avoid" * node.cells[0].whole}">{html}</div>'
            case Columns():
                css = f"columns:{node.count};column-gap:{node.gap:.1f}pt;margin-bottom:{node.gap * 0.7:.1f}pt"
                return f'<div style="{css}">{self.nodes(node.children)}</div>'
            case Canvas():
                html = node.svg() if node.shapes else ""
                for item in node.items:
                    css = f"position:absolute;left:{item.x:.1f}pt;top:{item.y:.1f}pt;width:{item.width:.1f}pt;"
                    css += f"transform-origin:0 0;transform:rotate({item.turn}deg)" if item.turn else ""
                    html += f'<div style="{css}">{self.node(item.node)}</div>'
                css = f"width:{node.width:.1f}pt;height:{node.height:.1f}pt;margin-bottom:{node.after:.1f}pt"
                return f'<div class="canvas" style="{css}">{html}</div>'

    def nodes(self, nodes: list[Node]) -> str:
        return "".join(map(self.node, nodes))

    def write(self) -> str:
        document, sheets = self.document, ""
        margins, size = " ".join(f"{m:.0f}pt" for m in document.margins), f"{document.width}pt {document.height}pt"
        css = (
            "*{box-sizing:border-box}body{margin:0;hyphenate-character:'-';overflow-wrap:break-word}svg{display:block}"
            "table{border-collapse:collapse;table-layout:fixed}tr,thead{break-inside:avoid}"
            ".canvas{position:relative;break-inside:avoid}.leader::after{content:leader('.')}"
        )
        if self.weasyprint:
            css += f"@page{{size:{size};margin:{margins}}}"
        else:  # Chromium draws nothing in a page's margins, so padding stands in for them
            css += f"@page{{size:{size};margin:0}}main{{padding:{margins};box-decoration-break:clone;overflow-x:clip}}"
            css += "main{position:relative}" * document.sheets_first + ".canvas{contain:size}"
        for number, sheet in enumerate(document.sheets):
            if self.weasyprint:
                css += f"@page :nth({number + 1}){{@top-left-corner{{content:element(s{number});vertical-align:top}}}}"
                place = f"position:running(s{number});text-align:left"
            else:
                place = f"position:absolute;left:0;top:{number * document.height}pt;overflow:clip"
            sheets += f'<div style="{place}">{self.node(sheet)}</div>'
        body = f'<main dir="{"rtl" if document.rtl else "ltr"}">{self.nodes(document.body)}</main>'
        return f'<!doctype html><meta charset="utf-8"><style>{css}</style><body>{sheets}{body}'
