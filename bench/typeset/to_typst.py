"""Writes a document as Typst code."""

import json
from collections.abc import Iterable

from .keys import Keys
from .model import Box, Canvas, Columns, Document, Node, PageBreak, Row, Run, Style, Table, Text


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _lengths(values: Iterable[float]) -> str:
    return "(" + "".join(f"{value:.1f}pt," for value in values) + ")"


def _font(style: Style) -> str:
    code = f'font:"{style.font}",size:{style.size:.2f}pt,weight:{style.weight},tracking:{style.tracking:.2f}pt'
    return code + f',style:"{"italic" if style.italic else "normal"}"'


def _frame(box: Box) -> str:
    sides = ",".join(f'{side}:{width}pt+rgb("{color}")' for side, (width, color) in box.rules.items())
    code = f"inset:(y:{box.pad[0]:.1f}pt,x:{box.pad[1]:.1f}pt)" + (f",stroke:({sides})" if sides else "")
    return code + (f',fill:rgb("{box.fill}")' if box.fill else "")


class TypstWriter:
    def __init__(self, document: Document, keys: Keys) -> None:
        self.document, self.keys = document, keys

    def run(self, node: Text, run: Run) -> str:
        text, style, key = self.keys.ink(node, run)
        code = f"super(typographic:false,{_string(text)})" if run.raised else _string(text)
        code = f"underline({code})" if style.underline else code
        code += '+box(width:1fr,repeat(".",gap:1pt))' * node.leader
        return f'text(fill:rgb("{key}"),{_font(style) + "," if run.style else ""}{code})'

    def text(self, node: Text) -> str:
        style, parts = node.style, []
        if marker := node.marker:
            shape = f'move(dy:-0.1em,square(size:0.35em,fill:rgb("{(marker.style or style).color}")))'
            parts.append(f"box(width:{node.marker_width:.1f}pt,{self.run(node, marker) if marker.text else shape})")
        parts += [self.run(node, run) for run in node.runs]
        hang, justify = max(-style.indent, 0), style.align == "justify"
        first = f"first-line-indent:(amount:{max(style.indent, 0):.1f}pt,all:true),hanging-indent:{hang:.1f}pt"
        code = f"par(leading:{style.leading - 1:.2f}em,justify:{str(justify).lower()},{first},{'+'.join(parts)})"
        code = f"{{set text({_font(style)});set align({'start' if justify else style.align});{code}}}"
        inset = f"inset:(left:{style.left - hang:.1f}pt,y:{(style.leading - 1) * style.size / 2:.2f}pt)"
        space = f"above:{style.before:.1f}pt,below:{style.after:.1f}pt,sticky:{str(style.sticky).lower()}"
        code = f"block(width:100%,{inset},{space},{code})"
        return f"{code};{self.node(node.inset)}" if node.inset else code

    def node(self, node: Node) -> str:
        match node:
            case PageBreak():
                return "pagebreak(weak:true)"
            case Text():
                return self.text(node)
            case Box():
                space = f"above:{node.before:.1f}pt,below:{node.after:.1f}pt,breakable:{str(not node.whole).lower()}"
                return (
                    f"block(width:100%,{_frame(node)},radius:{node.radius:.1f}pt,{space},{self.nodes(node.children)})"
                )
            case Row():
                cells = ",".join(f"grid.cell({_frame(cell)},{self.nodes(cell.children)})" for cell in node.cells)
                code = f"grid(columns:{_lengths(node.widths)},column-gutter:{node.gap:.1f}pt,{cells})"
                return f"block(below:{node.after:.1f}pt,breakable:{str(not node.cells[0].whole).lower()},{code})"
            case Columns():
                return f"columns({node.count},gutter:{node.gap:.1f}pt,{self.nodes(node.children)})"
            case Table():
                rows = []
                for row in node.rows:
                    code, column = "", 0
                    for cell, span in row:
                        align = (cell.valign or node.valign[column]).replace("middle", "horizon")
                        options = f"colspan:{span},rowspan:{cell.rowspan},align:{align},breakable:false,{_frame(cell)}"
                        code, column = f"{code}grid.cell({options},{self.nodes(cell.children)}),", column + span
                    rows.append(code)
                head = f"grid.header({''.join(rows[: node.repeated])})," if node.repeated else ""
                code = f"grid(columns:{_lengths(node.widths)},{head}{''.join(rows[node.repeated :])})"
                return f"block(below:{node.space:.1f}pt,{code})"
            case Canvas():
                size = f"width:{node.width:.1f}pt,height:{node.height:.1f}pt"
                parts = [f'place(top+left,image(bytes({_string(node.svg())}),format:"svg",{size}))'] * bool(node.shapes)
                for item in node.items:
                    code = f"block(width:{item.width:.1f}pt,{{{self.node(item.node)}}})"
                    code = f"rotate({item.turn}deg,origin:top+left,{code})" if item.turn else code
                    parts.append(f"place(top+left,dx:{item.x:.1f}pt,dy:{item.y:.1f}pt,{code})")
                return f"block({size},below:{node.after:.1f}pt,breakable:false,{{{';'.join(parts)}}})"

    def nodes(self, nodes: list[Node]) -> str:
        return "{[];" + ";".join(map(self.node, nodes)) + "}"

    def write(self) -> str:
        document = self.document
        sheets = "".join(f"{self.node(sheet)}," for sheet in document.sheets)
        sides = zip(("top", "right", "bottom", "left"), document.margins, strict=True)
        return (
            "#set text(top-edge:0.8em,bottom-edge:-0.2em,hyphenate:false,overhang:false)\n#set block(spacing:0pt)\n"
            f"#let sheets=({sheets})\n#set page(width:{document.width}pt,height:{document.height}pt,"
            f"margin:({','.join(f'{side}:{value:.0f}pt' for side, value in sides)}),"
            f"background:context sheets.at(here().page()-1,default:none))\n#{self.nodes(document.body)}"
        )
