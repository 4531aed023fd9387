"""The thresholds of the search for formulas. The kernels read them by name; `thresholds.h` lists the same names.

Lengths are in ems, unless a comment says otherwise.
"""

# The shape of letters and lines.
AXIS = 0.26  # above the baseline, where a fraction's bar and the middle of a bracket are; fonts have 0.25 to 0.29
X_HEIGHT = 0.45
ASCENT, DESCENT = 0.75, 0.25  # of letters
LEVEL = 0.09  # the most that a letter is off its baseline; the least drop of an index is 0.15
LEVEL_MIDDLE = 0.14  # the same for a middle, as the height of the axis is only known roughly
SCRIPT_RATIO = 0.92  # an index is smaller than this share of its base

# Root signs that are drawn. The ems are those of the radicand.
NARROWEST_ROOT_SIGN, WIDEST_ROOT_SIGN = 0.3, 1.4
LOWEST_ROOF, HIGHEST_ROOF = 0.45, 1.9  # above the highest baseline under it
DEEPEST_FOOT = 0.9  # under the lowest baseline
ROOF_OVERHANG = 0.6
STROKE_GAP = 0.8  # points, within which two strokes touch
ROOF_THICKNESS = 0.5  # points

# The order of reading.
ROW_ASCENT, ROW_DESCENT = 0.7, 0.2  # a little less than letters have, so that two rows stay apart
BAR_REACH = 0.45  # a bar holds the rows above and below it together
WIDEST_HOLE = 12  # between two symbols of one font in a formula
TERM_REACH = 0.8  # of a numerator or a denominator from the baseline
LIMIT_REACH = 1.2  # from its operator

# The lexer.
TALL = 1.12  # a bracket of the text's size is at most 1 high, and the next size 1.2
FIRST_SIZE = 1.2  # what a bracket of TeX's is taken for if its outline cannot be read
OPERATOR_DEPTH = 0.1  # the same for a large operator of another font, which is like Adobe's Symbol
NEXT_LINE = 0.95  # no part of a line's formula is so far from the baseline without a bar or a sign between
FEWEST_PROSE_SYMBOLS = 8  # in a line

# Signs of several glyphs.
SAME_PLACE = 0.1
DOT_GAP = 0.5  # at most, between the dots of an ellipsis, across or down
PART_GAP = 0.3  # at most, between the parts of a name or a brace: a thin space, with an italic correction
CONGRUENCE_DROP = 0.05  # by which TeX lowers the bars of ≅

# Accents.
SKEW = 0.2  # by which an accent may stand to the right of an italic letter
ACCENT_HEIGHT = 0.2
LOWEST_ACCENT, HIGHEST_ACCENT = -0.5, 0.95  # of an accent's baseline above that of its letter
LOWEST_ARROW = 0.3  # the same for an arrow, which on the baseline is a relation
WIDE_ACCENT = 0.7  # an accent that is wider spans several letters
BRACE_REACH = 3.0

# Fractions, roots and overlines.
TERM_OVERHANG = 0.25  # of a term beyond its bar
BAR_PADDING = 0.55  # of a bar beyond its wider term, at each end
FARTHEST_TERM = 1.0  # from its bar
FARTHEST_OVERLINED = 0.65
TERM_ROW_GAP = 0.4  # a node that is farther from the rest of a term starts another row, unless it is a limit
BAR_GAP = 0.25  # at most, between a bar and what touches its start
WIDEST_TERM_GAP = 0.9  # a wider gap is one in the row of a table
WIDEST_PREMISE_GAP = 2.5  # between the premises of a rule of inference
NARROWEST_UNDERSCORE, WIDEST_UNDERSCORE = 0.2, 0.65
UNDERSCORE_LEVEL = 0.1  # the most that it is off the baseline
LONG_BAR = 200  # points
MOST_TERM_WORDS = 9

# Tall brackets, matrices and cases.
SHORTEST_FENCE = 1.1
COLUMN_GAP = 0.45  # at least, between the columns of a matrix; Typst has half an em. Twice that if there is one row
SAME_ROW = 0.3
FENCE_OVERHANG = 0.6  # of a row's baseline beyond its bracket
STRETCHED = 1.5  # times the size of the text inside, from which a bracket's font size says nothing

# Limits over and under a sign.
LIMIT_OFF_CENTRE = 0.2
INTEGRAL_OFF_CENTRE = 0.6  # as it leans
LIMIT_OVERLAP = 0.25  # of a limit with a letter, whose height is only known roughly
NEAREST_LIMIT, FARTHEST_LIMIT = 0.85, 3.0  # the widest gap to the first node of a limit, and to any

# Indices and exponents.
SCRIPT_GAP = 0.7  # the widest gap before or inside an index
DETACHED = 0.25  # an index that is farther from its base belongs to what follows
SAME_SIZE_SHIFT = 0.6  # at most, of an index that is as large as its base
SCRIPT_REACH = 0.85  # of an index above or below its base
WIDEST_PRESCRIPT = 3.0
SAME_SIZE = 1.01  # a ratio that allows for rounding

# Lines, and the rows of tables.
TOUCHING = 0.12
CELL_GAP = 0.95  # at least, between the cells of a table; a quad in a formula is as wide
WIDEST_GAP = 2.6  # in a formula: two quads and the space of a relation
LONE_CELL_GAP = 4.0  # from which one line shows by itself that it has cells
NUMBER_GAP = 0.7  # at least, between a formula and its number; twice that if the number comes first
FARTHEST_ROW = 3.0  # from the next row of a table
MANY_GAPS = 4  # in one line, from which it is a row of cells
FULL_SHARE = 0.9  # of the width between rules, from which a line is prose and no cell
RULE_SHARE = 0.9  # of a table's width, from which a rule is the table's; a bar in aligned equations is shorter
RULE_REACH = 6.0  # points from the table's box

# Variables in the italics of the text.
FEWEST_VARIABLES = 3  # Latin letters in a font of mathematics, from which the page's other italics are prose
LONGEST_PRODUCT = 2  # letters; a longer run of italics is a word, unless something shows otherwise
FACTOR_GAP = 0.35  # a thin space and an italic correction

# The gaps inside a formula in a line.
THIN = 0.2  # TeX's thin space is a sixth of an em, and a space between words seldom less than a fifth
WIDEST_THIN = 0.33  # in a line whose words are far apart
THIN_SHARE = 0.8  # of the line's narrowest space between words
LIST_GAP = 0.24  # after the comma of a list; the thin space of some fonts is wider than a sixth
ARGUMENT_GAP = 0.4  # between a slanted letter, such as f, and its bracket
SAME_GAP = 0.07  # the gaps on the two sides of an operator differ by an italic correction
FARTHEST_CLOSER = 12  # nodes from a formula with an open bracket, for words between to be part of it
LONGEST_NAME = 3  # letters of an operator's name that has no brackets after it, such as "Tr"
LONGEST_LABEL = 3  # nodes of a list item's number, such as "(3)"

# Displays.
OFF_CENTRE = 0.8
CENTRED_INDENT = 0.9  # at least
DISPLAY_INDENT = 2.0  # at least, of a formula that is set flush left
SPACE_ABOVE = 0.3  # beyond the page's leading, from which a line is set off
USUAL_LEADING, WIDEST_LEADING = 1.2, 2.5
SHORTEST_PROSE = 10.0
COLUMN_REACH = 20.0  # to the left of a formula, within which a short line of prose is in its column
ALIGNED = 0.15  # the most by which two edges differ that stand under each other
LEAST_MATH_SHARE = 0.5  # of the width of a line that has more than a few words
FEW_WORDS, MOST_WORDS = 2, 6  # as in "for all"; and beside a formula that has a number
FEWEST_SIGNS = 3  # of a formula that is displayed without being centred

# Formulas that are left as their characters.
UNKNOWN_SHARE = 0.2  # of its characters; a formula with more that its fonts do not explain is left as it is
LOWEST_STRIKE, HIGHEST_STRIKE = 0.1, 0.5  # above the baseline, between which a rule runs through the letters
RULE_SLACK = 1.0  # points

# The gaps that are written as spaces.
THIN_SPACE = 0.1  # at least
WORD_SPACE = 0.2
NAME_SPACE = 0.22  # between two names, as in a function that is applied without brackets
QUAD = 0.85
PLAIN_BRACKET = 1.15  # a lower one has not grown
LINEAR_SPACE = 0.15  # in plain text
