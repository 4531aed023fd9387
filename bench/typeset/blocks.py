"""Headings, paragraphs, lists and the other blocks of running text."""

from dataclasses import replace

from .model import Box, Label, Node, Run, Style, Text, text_width
from .prose import hyphenate, title_case
from .theme import MONO, WHITE, Theme

_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]


def text(words: str, style: Style, role: str = "body", kind: str = "paragraph", **facts: object) -> Text:
    return Text(Label(kind, role, facts), [Run(words)], style)


def _hang(node: Text, marker: Run, width: float, hanging: bool = True) -> Text:
    node.marker, node.marker_width = marker, width
    node.style = replace(node.style, left=node.style.left + width * hanging, indent=-width * hanging)
    return node


def _count(pattern: str, number: int) -> str:
    """The marker for item `number`, where `pattern` shows the first."""
    letter, roman = chr(97 + (number - 1) % 26), _ROMAN[(number - 1) % 12]
    forms = {"1": str(number), "a": letter, "A": letter.upper(), "i": roman, "I": roman.upper()}
    return "".join(forms.get(char, char) for char in pattern)


def _section_number(theme: Theme, level: int) -> str:
    counters, habit = theme.counters, theme.habit("numbers")
    counters[level - 1 :] = [counters[level - 1] + 1] + [0] * (4 - level)
    if theme.numbering == "decimal" and level < 4:
        return ".".join(str(max(count, 1)) for count in counters[:level]) + habit.pick("", ".")
    if theme.numbering == "outline":
        return _count(("I.", "A.", "1.", "(a)")[level - 1], counters[level - 1])
    if theme.numbering == "section" and 1 < level < 4:
        word = habit.pick("§", "Section", "Item", "Step", "Example", "Note")
        return (
            f"{word} {habit.pick('', f'{counters[0]}.', '12.1')}{counters[1] + counters[2]}{habit.pick('', '.', ':')}"
        )
    if theme.numbering == "word" and level < 3:
        word = habit.choice(theme.say.rules["chapter_word"])
        number = _count(habit.pick("1", "I"), counters[0]) if level == 1 else f"{counters[0]}.{counters[1]}"
        return f"{word if level == 1 else ''} {number}{habit.pick('.', ':', ' –') * (level == 1)}".strip()
    return ""


def heading(theme: Theme, level: int, width: float, words: str = "", first: bool = False) -> Node:
    style, decoration, habit = theme.headings[level - 1], theme.decorations[level - 1], theme.habit(f"heading {level}")
    style = replace(style, size=min(style.size, max(width / 9, theme.body.size)), before=style.before * (not first))
    number = _section_number(theme, level) if theme.numbering and not words else ""
    words = words or theme.say.short("Heading", width / style.size * theme.dice.pick(2, 4, 5))
    end = habit.weighted({"": 16, ":": 3 * (level > 2) + 0.5, ".": 0.3 + 6 * (theme.numbering == "section")})
    words += end * (words[-1].isalpha() and level > 1)
    if number[:1].isalpha() and " " in number and habit.chance(0.25):  # the label alone
        number, words = "", number.rstrip(":– ")
    if level == 1 and words.count(" ") > 2 and not number and theme.dice.chance(0.3):  # broken by hand
        parts = words.split(" ")
        at = theme.dice.randint(1, len(parts) - 1)
        words = f"{' '.join(parts[:at])}\n{' '.join(parts[at:])}"
    node = text(title_case(words) if theme.title_case else words, style, "heading", "heading", level=level)
    if number and style.align == "start" and habit.chance(0.6):
        _hang(node, Run(number), text_width(number, style.size) * 1.4 + style.size * habit.uniform(0.4, 1.5))
    elif number:
        node.runs.insert(0, Run(number + " "))
    if not decoration:
        return node
    node.style = replace(node.style, before=0, after=0)
    box = Box([node], pad=(2.5, 0), before=style.before, after=max(style.after, 4), whole=True)
    if decoration in ("bar", "tint"):
        box.fill, box.pad = theme.accent if decoration == "bar" else theme.tint, (3, 5)
        node.style = replace(node.style, color=WHITE if decoration == "bar" else style.color)
    elif decoration == "side":
        box.rules, box.pad = {"left": (3, theme.accent)}, (0, 7)
    else:
        box.rules = {"bottom" if decoration == "under" else "top": (habit.pick(0.5, 1, 1.5), style.color)}
    return box


def _prose(theme: Theme, words: str) -> list[Run]:
    """`words`, perhaps with a stretch in bold, italics or a link's colour, or with a footnote's mark."""
    dice, parts = theme.dice, (hyphenate(words) if theme.hyphens else words).split(" ")
    if len(parts) > 7 and dice.chance(theme.emphasis):
        start = dice.pick(0, dice.randrange(len(parts) - 5), dice.randrange(len(parts) - 5))
        end, bold = start + dice.pick(1, 2, 3, 4, 9, 14), replace(theme.body, weight=theme.bold)
        link = replace(theme.body, color=theme.accent, underline=True)
        style = dice.pick(bold, bold, replace(bold, color=theme.accent), replace(theme.body, italic=True), link)
        runs = [Run("".join(f"{part} " for part in parts[:start])), Run(" ".join(parts[start:end]), style)]
        return [run for run in [*runs, Run("".join(f" {part}" for part in parts[end:]))] if run.text]
    return [Run(" ".join(parts))] + [Run(str(dice.randint(1, 9)), raised=True)] * dice.chance(0.03)


def paragraph(theme: Theme, sentences: int = 0, run_in: bool = True) -> Text:
    dice = theme.dice
    count = sentences or dice.choice(theme.habit("length").pick([1, 1, 2, 2, 3], [1, 2, 2, 3, 4], [1, 3, 4, 5, 7]))
    node = Text(Label("paragraph", "body"), _prose(theme, theme.say.sentences(count)), theme.body)
    if run_in and dice.chance(theme.run_in):
        habit = theme.habit("run-in")
        bold = replace(theme.body, weight=theme.bold, color=habit.pick(theme.body.color, theme.accent))
        style = habit.pick(bold, bold, bold, replace(bold, italic=True), replace(theme.body, italic=True))
        label = Label("heading", "run_in_heading", {"level": 5})
        node.runs.insert(0, Run(theme.say("Topic") + habit.pick(". ", ". ", ": ", " – "), style, label))
    return node


def continuation(theme: Theme) -> Text:
    """The end of a paragraph that began on a page that is not there."""
    words = theme.say.sentences(theme.dice.randint(1, 3))
    words = words[words.find(" ", theme.dice.randint(5, 30)) + 1 :]
    return text(words, replace(theme.body, indent=0), "continuation")


def facts(theme: Theme, width: float) -> list[Node]:
    """Short answers, each under a small heading, as in a profile or a list of contacts."""
    dice, nodes = theme.dice, list[Node]()
    for _ in range(dice.randint(2, 5)):
        nodes.append(heading(replace(theme, numbering=""), theme.habit("facts").pick(3, 4, 4), width))
        if dice.chance(0.3):
            nodes += list_items(theme, 0, count=dice.randint(1, 4))
        else:
            words = theme.say(dice.pick("value", "date", "Phrase", "Phrase", "url", "company", "street"))
            nodes.append(text(words, replace(theme.body, indent=0, after=theme.gap), "field"))
    return nodes


def standfirst(theme: Theme) -> Text:
    habit = theme.habit("standfirst")
    scale = habit.pick(1, 1.15, 1.3, 1.5, 1.75)
    weight = theme.bold if scale == 1 else habit.pick(300, 400, 400, theme.bold)
    style = theme.plain(scale, weight, habit.pick(theme.accent, theme.body.color, theme.grey))
    style = replace(style, font=habit.pick(style.font, theme.headings[0].font), after=theme.gap + style.size * 0.6)
    return text(theme.say.sentences(theme.dice.pick(1, 1, 2)), style, "standfirst")


def aside(theme: Theme) -> Text:
    """A short or emphatic paragraph, which is easily taken for a heading."""
    dice, say, style = theme.dice, theme.say, replace(theme.body, indent=0, after=theme.gap)
    match dice.randrange(6):
        case 0:
            return text(say("sentence"), replace(style, weight=theme.bold, before=theme.gap), "emphasis")
        case 1:
            return text(say.sentences(2), replace(style, italic=dice.chance(0.5), left=style.size * 2.5), "quotation")
        case 2:
            return text(say("more"), replace(style, weight=dice.pick(400, theme.bold), color=theme.accent), "link")
        case 3 if not theme.designed:
            return text(say.sentences(dice.randint(1, 2)), replace(style, upper=True), "emphasis")
        case 4:
            runs = [Run(f"{say('field')}: ", replace(style, weight=theme.bold)), Run(say("value"))]
            return Text(Label("paragraph", "field"), runs, style)
    return text(say.short("sentence", 50), style)


def list_items(theme: Theme, width: float, depth: int = 0, left: float = 0, count: int = 0) -> list[Node]:
    dice, say, habit, size = theme.dice, theme.say, theme.habit("list"), theme.body.size
    pattern = habit.pick("1.", "1.", "(a)", "a)", "1)", "(1)", "a.", "(i)", "1", "A.", "#.1") if not depth else ""
    pattern = pattern or ("(a)", "(i)", "a.", "i.")[depth - 1 + 2 * (theme.habits % 2)]
    left = left if depth else size * habit.pick(0, 0, 0, 0.8, 1.6) + size * habit.pick(0, 1.6) * (not theme.designed)
    space = habit.pick(0, 0, 0.2 * size, 0.4 * size, theme.gap)
    hanging, indent = habit.chance(0.88), size * habit.uniform(0.9, 1.5 if theme.designed else 2.4)
    ink = replace(theme.body, color=habit.pick(theme.accent, theme.body.color))
    numbered, bare = dice.chance(0.15 if theme.designed else 0.4), theme.designed and not depth and dice.chance(0.03)
    form = dice.weighted({"phrase": 4, "sentence": 4, "long": 2, "term": 2, "legal": 2, "topic": 2})
    count, start = count or dice.pick(2, 3, 3, 4, 4, 5, 6, 8 - 2 * depth), dice.pick(1, 1, 1, 1, 1, 4)
    nodes: list[Node] = []
    style = replace(theme.body, left=left, indent=0, after=space, align=theme.body.align.replace("center", "start"))
    for index in range(count):
        if form in ("sentence", "long", "term"):
            runs = _prose(theme, say.sentences(dice.randint(1, 3) if form == "long" else 1))
        elif form == "legal":
            runs = [Run(say("clause") + ("." if index == count - 1 else ";"))]
        else:
            runs = [Run(say(form.capitalize()))]
        if form == "term":
            runs.insert(0, Run(say("Topic") + (": ", " – ", ". ")[theme.habits % 3], replace(ink, weight=theme.bold)))
        node = Text(Label("list_item", "list_item", {"level": depth}), runs, style)
        if bare:
            node.label.role = "unmarked_item"
            nodes.append(Box([node], pad=(size * 0.3, 0), rules={"bottom": (0.5, theme.grey)}, whole=True))
            continue
        marker = _count(pattern, start + index).replace("#", str(theme.counters[0]))
        marker = marker if numbered else theme.bullets[depth] or "•" * (theme.producer == "soffice")
        wide = marker > "›" or marker == "—"
        room = max(indent, size * (0.6 + 0.45 * len(pattern) + 0.6 * ("i" in pattern) if numbered else 1.3 * wide))
        nodes.append(_hang(node, Run(marker, ink), room, hanging))
        node.label.role = "list_item" if marker else "drawn_marker_item"
        if depth < 2 and width > 170 and dice.chance(0.09):
            nodes += list_items(theme, width - room, depth + 1, left + room)
        elif form == "long" and space and dice.chance(0.2):
            nodes.append(text(say("sentence"), replace(style, left=left + room), "list_continuation"))
    if not depth and isinstance(last := nodes[-1], Text):
        last.style = replace(last.style, after=max(theme.body.after, theme.gap * 0.6))
    elif not depth and isinstance(last, Box):
        last.after = theme.gap
    return nodes


def clauses(theme: Theme) -> list[Node]:
    """The numbered paragraphs of a contract."""
    style, number = replace(theme.body, indent=0, after=theme.gap), theme.counters[0]
    nodes: list[Node] = []
    for _ in range(theme.dice.randint(1, 4)):
        theme.counters[3] += 1
        node = text(theme.say.sentences(theme.dice.randint(1, 3)), style, "clause", "list_item", level=0)
        nodes.append(_hang(node, Run(f"{number}.{theme.counters[3]}"), style.size * 3))
        if theme.dice.chance(0.25):
            nodes += list_items(theme, 0, 1, style.size * 3)
    return nodes


def references(theme: Theme, count: int) -> list[Node]:
    style, numbered = replace(theme.plain(0.88), after=theme.dice.pick(0, 2, 4)), theme.dice.chance(0.5)
    if not numbered:
        return [text(theme.say("reference"), replace(style, left=12, indent=-12), "reference") for _ in range(count)]
    items = [text(theme.say("reference"), style, "reference", "list_item", level=0) for _ in range(count)]
    return [_hang(item, Run(f"[{number}]"), style.size * 2.3) for number, item in enumerate(items, 1)]


def notes(theme: Theme, count: int, length: float = 300) -> list[Node]:
    habit = theme.habit("notes")
    style = replace(theme.plain(habit.uniform(0.68, 0.88)), after=habit.pick(0, 1, 2))
    pattern, nodes = habit.pick("1", "1", "1.", "(1)", "1)", "(a)", "*"), list[Node]()
    raised = pattern == "1" and habit.chance(0.7)
    for number in range(1, count + 1):
        node = text(theme.say.short("sentence", length), style, "footnote", "footnote")
        marker = Run("*" * number if pattern == "*" else _count(pattern, number), raised=raised)
        nodes.append(_hang(node, marker, style.size * (0.8 if raised else 1.8), not raised))
    return nodes


def code(theme: Theme) -> Node:
    lines = "\n".join(theme.say("program") for _ in range(theme.dice.randint(2, 6)))
    node = text(lines, replace(theme.plain(0.88), font=MONO), "code")
    return Box([node], theme.habit("code").pick(None, theme.tint), (4, 8), after=theme.gap)


def formula(theme: Theme) -> Node:
    style = replace(theme.plain(align="center"), italic=True, before=theme.gap, after=theme.gap)
    return text(theme.say("formula"), style, "formula")


def key_figure(theme: Theme, width: float, align: str = "start") -> list[Node]:
    habit = theme.habit("key figure")
    style = theme.plain(habit.uniform(1.6, 4.2), habit.pick(300, 400, 700, 700), theme.accent, align)
    style = replace(style, font=theme.headings[0].font, size=min(style.size, width / 6.5), after=2)
    small = replace(theme.plain(habit.pick(0.85, 1, 1.1), habit.pick(400, 400, theme.bold), align=align), after=2)
    nodes: list[Node] = [text(theme.say("figure"), style, "key_figure")]
    nodes.insert(habit.pick(0, 1, 1), text(theme.say(habit.pick("Topic", "Phrase", "np")), small, "key_figure_label"))
    if habit.chance(0.35):
        nodes.append(
            text(f"{theme.say('last')}: {theme.say('percent')}", theme.plain(0.85, align=align), "key_figure_label")
        )
    return [Box(nodes, after=theme.gap + 3, whole=True)]


def pull_quote(theme: Theme, width: float) -> list[Node]:
    dice = theme.dice
    style = theme.plain(
        dice.uniform(1.2, 2.1), dice.pick(300, 400, 700), theme.accent, dice.pick("start", "start", "center")
    )
    style = replace(style, font=theme.headings[0].font, italic=dice.chance(0.35), size=min(style.size, width / 10))
    words = dice.pick("“{}”", "“{}”", "{}").format(theme.say.short("sentence", 130))
    nodes: list[Node] = [text(words, replace(style, after=6), "pull_quote")]
    if dice.chance(0.7):
        nodes.append(text(theme.say("person"), theme.plain(1, theme.bold, align=style.align), "attribution"))
        nodes.append(text(theme.say("job"), theme.plain(0.9, align=style.align), "attribution"))
    sides = dice.pick([], [], ["left"], ["top", "bottom"], ["top"])
    rules = dict.fromkeys(sides, (dice.pick(0.75, 2.0), theme.accent))
    return [Box(nodes, None, (6, 9 * ("left" in sides)), rules, before=theme.gap, after=theme.gap + 3, whole=True)]


def caption(theme: Theme, word: str, width: float) -> Text:
    habit, dice = theme.habit("caption"), theme.dice
    style = theme.plain(
        habit.pick(0.8, 0.9, 1), habit.pick(400, 400, theme.bold), habit.pick(theme.accent, theme.body.color)
    )
    style = replace(style, italic=habit.chance(0.2), align=habit.pick("start", "start", "center"), before=3, after=4)
    words = theme.say.short(dice.pick("Phrase", "Topic", "sentence"), width / style.size * 4)
    node = text(words, style, word.removesuffix("_word") + "_caption", "caption")
    if habit.chance(0.3 if theme.designed else 0.9) and word in theme.say.rules:
        number = f"{habit.choice(theme.say.rules[word])} {dice.randint(1, 14)}{habit.pick('.', ':', ' –', '')} "
        node.runs.insert(0, Run(number, replace(style, weight=habit.pick(style.weight, theme.bold))))
    return node
