/* The nodes of a formula's tree, and the passes that build and write it. y runs down the page. */
#ifndef PC_KERNEL_FORMULA_NODES_H
#define PC_KERNEL_FORMULA_NODES_H

#include "kernel/formula/search.h"

/* Each is a bit, so that one test covers several. */
typedef enum {
    PC_VARIABLE = 1 << 0,
    PC_ITALICS = 1 << 1, /* letters in the italics of a text font */
    PC_WORD = 1 << 2,    /* upright letters, however few */
    PC_FUNCTION = 1 << 3,
    PC_NUMBER = 1 << 4,
    PC_RELATION = 1 << 5,
    PC_OPERATOR = 1 << 6,
    PC_LARGE = 1 << 7, /* a sum, an integral or the like */
    PC_OPENER = 1 << 8,
    PC_CLOSER = 1 << 9,
    PC_BAR = 1 << 10,
    PC_STOP = 1 << 11,   /* punctuation */
    PC_SIGN = 1 << 12,   /* such as infinity, nabla or dots */
    PC_OTHER = 1 << 13,  /* what only prose has, such as quotation marks */
    PC_PROSE = 1 << 14,  /* a whole line that needs no look */
    PC_EMPTY = 1 << 15,  /* what an index stands on if it has no base */
    PC_ACCENT = 1 << 16, /* its text is the command, and its one part is what it stands on */
    PC_FRACTION = 1 << 17,
    PC_ROOT = 1 << 18,  /* its parts are the radicand and the index */
    PC_FENCE = 1 << 19, /* its parts are the cells, and its text is the opener */
    PC_BINARY = PC_RELATION | PC_OPERATOR
} pc_node_kind;

/* What few nodes have. The first part of an accent, a fraction or a root is never empty. */
typedef struct {
    pc_rows parts;
    pc_rows sub, sup; /* seldom more than one row each */
    size_t columns;   /* of a fence */
    pc_string closer; /* of a fence */
    pc_string pieces; /* of a tall sign that is built from some */
} pc_math_structure;

/* A sign, a run of letters, or a structure of other nodes. Letters reach from their baseline to the height of an x. */
struct pc_node {
    pc_token text;
    double left, right, top, bottom, size;
    double y;                    /* its middle if `is_centred`, and otherwise its baseline */
    size_t first, end;           /* of its glyphs */
    const pc_math_structure *in; /* shared while it is empty; see pc_structure_of */
    pc_node_kind kind;
    pc_math_face face;
    uint32_t font;
    bool is_bold;
    bool is_centred; /* it stands on its line by its middle */
    bool is_sure;    /* a font or a character in it is for mathematics alone */
    bool is_parsed;  /* its parts are rows, and no longer just the nodes that were drawn in them */
    bool has_limits; /* `sub` and `sup` stand under and over it */
};

#define PC_EACH_NODE(node, row) PC_EACH(pc_node, node, row)
#define PC_ROW(...) ((pc_row){(pc_node *[]){__VA_ARGS__}, sizeof((pc_node *[]){__VA_ARGS__}) / sizeof(pc_node *), 0})

/* nodes.c */
pc_node *pc_new_node(pc_math *m, pc_node_kind kind, pc_token text, double left, double right, double y, double size,
                     size_t first, size_t end, uint32_t font);
/* A new node that covers `members`, with the place, size and font of `like`. */
pc_node *pc_around(pc_math *m, pc_node_kind kind, pc_token text, pc_row members, const pc_node *like);
/* The node's structure, to be changed. */
pc_math_structure *pc_structure_of(pc_math *m, pc_node *node);
/* Grows to hold the ink and the glyphs of other nodes. */
void pc_cover(pc_node *node, pc_row others);
/* The node that best shows the size and baseline of a row: the largest that stands on the baseline. */
pc_node *pc_main_node(pc_row row);
/* The bounds of a row's ink. */
pc_math_box pc_bounds(pc_row row);
/* How far a node stands above the line that another is on, in ems of that one. */
double pc_rise(const pc_math *m, const pc_node *node, const pc_node *line);
/* Whether a node is on the line that another is on. */
bool pc_is_level(const pc_math *m, const pc_node *node, const pc_node *line);
void pc_extend(pc_math *m, pc_row *row, pc_row more);
pc_row pc_copy_row(pc_math *m, pc_row row);
bool pc_has_kind(pc_row row, unsigned kinds);
bool pc_has_sure(pc_row row);
/* Shows `visit` the nodes and all that are inside them, until it returns true. Returns whether it did. */
bool pc_walk(pc_row row, bool (*visit)(const pc_node *node, void *state), void *state);
/* Whether the row, or a row inside it, has one of the kinds. */
bool pc_has_kind_inside(pc_row row, unsigned kinds);
/* Fails if the tree is deeper than the stack of a walk or a writer allows. */
void pc_check_tree(pc_math *m, pc_row row, size_t depth);
/* Orders for PC_SORT: two of nodes, and one of marks. */
bool pc_is_drawn_before(const void *one, const void *other);
bool pc_is_left_of(const void *one, const void *other);
bool pc_starts_higher(const void *one, const void *other);

PC_INLINE double pc_middle(const pc_node *node) {
    return (node->left + node->right) / 2;
}

PC_INLINE double pc_baseline(const pc_math *m, const pc_node *node) {
    return node->is_centred ? node->y + m->t.AXIS * node->size : node->y;
}

PC_INLINE bool pc_has_scripts(const pc_node *node) {
    return node->in->sub.count || node->in->sup.count;
}

PC_INLINE void pc_centre(pc_node *node) {
    node->is_centred = true;
    node->y = (node->top + node->bottom) / 2;
}

PC_INLINE pc_row pc_slice(pc_row row, size_t start, size_t end) {
    end = PC_MIN(end, row.count);
    return start < end ? (pc_row){row.items + start, end - start, 0} : (pc_row){0};
}

/* The node `distance` places before `index`. Before the first comes the last. */
PC_INLINE pc_node *pc_node_before(pc_row row, size_t index, size_t distance) {
    return row.items[index >= distance ? index - distance : row.count - 1];
}

/* How deep in a formula some nodes are being read. */
typedef struct {
    size_t depth;
    bool is_script;
} pc_nesting;

/* strokes.c: adds a sign and a bar for each root among the strokes, and keeps the other shapes. */
void pc_read_drawn_roots(pc_math *m, pc_marks strokes);
/* order.c */
void pc_put_in_reading_order(pc_math *m);
/* The stretches of glyphs, as they were drawn, that these glyphs of `symbols` are. */
pc_stretches pc_drawn_stretches(pc_math *m, size_t first, size_t end);
/* lexer.c: the nodes of the symbols, in their order. A line of plain prose is one node. */
pc_row pc_make_nodes(pc_math *m);
/* signs.c */
pc_node_kind pc_kind_of_sign(pc_token text, pc_node_kind otherwise);
/* Appends a node, or makes one sign of it and the last ones. */
void pc_add_node(pc_math *m, pc_row *nodes, pc_node *node);
/* accents.c */
pc_row pc_with_accents(pc_math *m, pc_row nodes);
/* bars.c: the nodes with those at each bar made one. Marks the bars that were read so. */
pc_row pc_with_bars(pc_math *m, pc_row nodes);
/* fences.c and limits.c: each reads what is inside with `inner`. */
pc_row pc_with_fences(pc_math *m, pc_row nodes, pc_nesting inner);
pc_row pc_with_limits(pc_math *m, pc_row nodes, pc_nesting inner);
/* baselines.c: the rows that nodes in the order of reading make, none of them empty. Their parts are parsed too. */
pc_rows pc_read_rows(pc_math *m, pc_row nodes, pc_nesting nesting);
/* Joins the rows of mathematics that run into each other. They are one formula, whose structure was not read. */
pc_rows pc_without_overlaps(pc_math *m, pc_rows rows);
/* latex.c: with `is_compact`, as in an index, operators get no spaces. */
pc_string pc_write_latex(pc_math *m, pc_row row, bool is_compact);
/* linear.c */
pc_string pc_write_linear(pc_math *m, pc_row row);

#endif
