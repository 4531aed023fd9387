"""Takes apart the lines in which a heading shares its baseline with other text.

The search for columns reads across wherever the producer drew across, as it must for the rows of a table. That joins
the headings of neighbouring columns into one line, and a heading in the margin with the paragraph beside it.
"""

from pdfcore._native._objects import PageData, gapped_lines
from pdfcore._native.content import END_OF_LINE
from pdfcore.layout.blocks.builders import Column
from pdfcore.layout.lines import BOLD, FLOAT, Line

# All in ems.
LEAST_GAP = 1.0  # between a heading and the text beside it; less is a word space
FLUSH = 0.6  # edges or centres this close are aligned
FARTHEST_TEXT = 5.0  # from the baseline of a column's heading to that of its first line
HEADING_STEP = 1.7  # between the lines of a heading in the margin
NARROWEST_SIDE, WIDEST_SIDE_HEADING = 4.0, 20.0
LARGER = 1.1  # times the size of the text beside it, for a heading in the same weight and colour
FEWEST_LETTERS = 4  # a shorter label is the marker of a list
SHORTEST_WRAPPED = 30  # characters in a line whose text wraps
MOST_HEADING_ROWS = 3
MOST_SIDE_LINES = 10  # beside one heading, whose own may lie between them


def _pieces(data: PageData, column: Column, line: Line) -> list[tuple[list[int], Line]]:
    """Returns the items and the measures of each part of a line between wide gaps."""
    return data.line_pieces(column.flow[line.start : line.end], LEAST_GAP, Line)


def _with_flow(data: PageData, column: Column, flow: list[int]) -> Column:
    return column._replace(flow=flow, lines=data.block_lines(flow, Line))


def _stands_over(piece: Line, column: Column) -> bool:
    first = column.lines[0]
    top = first.baseline if not first.flags & FLOAT else piece.baseline + piece.size
    flush = FLUSH * piece.size
    is_aligned = (
        abs(first.left - piece.left) < flush or abs(first.left + first.right - piece.left - piece.right) < 2 * flush
    )
    return is_aligned and 0 < top - piece.baseline < FARTHEST_TEXT * piece.size


def _hand_down(data: PageData, columns: list[Column], index: int) -> bool:
    """Moves each part of a column's last line to the top of the later column that it stands over, if all do."""
    column = columns[index]
    last = column.lines[-1]
    moves = []
    later = iter(range(index + 1, len(columns)))
    for items, piece in _pieces(data, column, last):
        target = next((at for at in later if columns[at][2:] == column[2:] and _stands_over(piece, columns[at])), None)
        if target is None:
            return False
        moves.append((items, target))
    if len(moves) < 2:
        return False
    for items, target in moves:
        columns[target] = _with_flow(data, columns[target], [*items, END_OF_LINE, *columns[target].flow])
    columns[index] = column._replace(flow=column.flow[: last.start], lines=column.lines[:-1])
    return True


def _is_side_heading(head: Line, text: Line) -> bool:
    is_marked = head.flags & ~text.flags & BOLD or head.size > LARGER * text.size or head.color != text.color
    is_label = sum(map(str.isalpha, head.text)) < FEWEST_LETTERS or head.text[-1] == ":"
    return bool(is_marked) and not is_label and head.right - head.left < WIDEST_SIDE_HEADING * head.size


def _side_heading_at(data: PageData, column: Column, start: int) -> tuple[list[int], list[int], int] | None:
    """If a heading in the margin starts at this line, returns its flow, that of the text beside it, and their end."""
    lines = column.lines
    pieces = _pieces(data, column, lines[start])
    if len(pieces) != 2 or not _is_side_heading(head := pieces[0][1], text := pieces[1][1]):
        return None
    heads, texts = [*pieces[0][0], END_OF_LINE], [*pieces[1][0], END_OF_LINE]
    margin = text.left - FLUSH * text.size
    baseline, wraps, end = head.baseline, False, start + 1
    for line in lines[end : end + MOST_SIDE_LINES]:
        is_past = line.baseline - baseline > HEADING_STEP * head.size
        if line.flags & FLOAT or (is_past and (wraps or line.left < margin)):
            break
        beside: list[int] = []
        for items, piece in _pieces(data, column, line):
            if piece.left >= margin:
                wraps = wraps or (not beside and piece.text[0].islower())
                beside += items
            elif piece.right < text.left and (piece.size, piece.font) == (head.size, head.font):
                heads += [*items, END_OF_LINE]
                baseline = piece.baseline
            else:
                return None
        texts += [*beside, END_OF_LINE] if beside else []
        end += 1
    return (heads, texts, end) if wraps else None


def _without_side_headings(data: PageData, column: Column, starts: list[int]) -> list[Column]:
    """Cuts the column before each heading in its margin, and gives that heading a column of its own.

    `starts` are the lines at which one may start.
    """
    lines = column.lines
    parts: list[Column] = []
    flow: list[int] = []
    done = 0
    for start in starts:
        if start >= done and (found := _side_heading_at(data, column, start)):
            flow += column.flow[lines[done].start : lines[start].start]
            parts += [_with_flow(data, column, flow), _with_flow(data, column, found[0])]
            _, flow, done = found
    if not parts:
        return [column]
    flow += column.flow[lines[done].start :] if done < len(lines) else []
    return [part for part in (*parts, _with_flow(data, column, flow)) if part.lines]


def separate_headings(data: PageData, columns: list[Column]) -> list[Column]:
    """Returns the columns with each heading above the text that it belongs to."""
    for index in range(len(columns) - 3, -1, -1):
        rows = 0
        while (lines := columns[index].lines) and rows < MOST_HEADING_ROWS:
            if not (lines[-1].gap > LEAST_GAP * lines[-1].size and _hand_down(data, columns, index)):
                break
            rows += 1
        if not lines:
            del columns[index]
    # Its text wraps, so the next line starts far to the right, or has the rest of the heading and a gap.
    for index, starts in gapped_lines(columns, LEAST_GAP, NARROWEST_SIDE, SHORTEST_WRAPPED)[::-1]:
        if not columns[index].edge_text:
            columns[index : index + 1] = _without_side_headings(data, columns[index], starts)
    return columns
