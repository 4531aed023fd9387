/* The lines that formulas are sought in, and the passes over them. */
#ifndef PC_KERNEL_FORMULA_LINES_H
#define PC_KERNEL_FORMULA_LINES_H

#include "kernel/formula/nodes.h"

typedef struct {
    double left, right;
} pc_wide_gap;

struct pc_math_line {
    pc_row row;    /* less the equation number; never empty */
    pc_row number; /* with its parentheses */
    double size, baseline;
    double left, right; /* of `row` */
    double top, bottom;
    double *gaps; /* in ems: before each node, and after the last */
    PC_LIST(pc_wide_gap) wide_gaps;
    pc_stretches spans; /* the formulas in `row` */
    pc_row words;       /* those outside its formulas */
    bool goes_on;       /* the line before ended in the middle of a formula */
    bool is_tabular;    /* it has cells, or so it looks */
    bool is_in_table, is_display;
};

#define PC_EACH_LINE(line, m) PC_EACH(pc_math_line, line, (m)->lines)

/* lines.c */
pc_math_line *pc_make_line(pc_math *m, pc_row nodes);
/* The texts of the nodes and of those inside them. */
pc_string pc_number_text(pc_math *m, pc_row nodes);
/* Whether the line is nothing but an equation number. */
bool pc_is_number_line(pc_math *m, const pc_math_line *line);
/* How far below another line it is, in ems, as if both had only plain letters. */
double pc_step_from(const pc_math *m, const pc_math_line *line, const pc_math_line *above);
/* tabular.c: marks the lines whose wide gaps are many, very wide, or those of the next line too. */
void pc_mark_tabular(pc_math *m);
bool pc_may_have_tables(const pc_math *m);
/* Marks the lines in ruled tables, and the rows of cells between two rules of one length. Keeps only those tables. */
void pc_mark_tables(pc_math *m, pc_math_box *tables, size_t *table_count);
/* italics.c: makes variables of the italic letters that are no prose, and a word of the micro sign of a unit. */
void pc_settle_italics(pc_math *m, const pc_math_line *line);
/* chains.c: whether prose may have the node between two spaces. A single bold letter is a vector. */
bool pc_is_prose_word(const pc_node *node);
/* The brackets among some nodes that have no partner. */
typedef struct {
    size_t openers, first_opener;
    bool is_last_a_closer;
} pc_unpaired;
pc_unpaired pc_find_unpaired(pc_row row, size_t start, size_t end);
pc_stretches pc_find_chains(pc_math *m, const pc_math_line *line);
/* spans.c: gives each line its `spans`, `words` and `goes_on`. */
void pc_find_spans(pc_math *m);
/* displays.c: puts the leading and the candidates in the results. */
void pc_find_display_candidates(pc_math *m);
/* The LaTeX of a display's rows. */
pc_string pc_write_display(pc_math *m, pc_math_line **rows, size_t count);
/* found.c: puts the formulas in the results. A display that is no stretch of the lines is ignored. */
void pc_write_formulas(pc_math *m, const pc_stretch *displays, size_t display_count);

#endif
