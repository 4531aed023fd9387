/* Lists the table finder's functions. */
#include "python/table_grid.h"

#define FUNCTION(name) {#name, pc_##name, METH_VARARGS, NULL}
static PyMethodDef functions[] = {
    FUNCTION(phrase_lines),      FUNCTION(table_gutters),
    FUNCTION(crossing_phrases),  FUNCTION(split_typed_rules),
    FUNCTION(numbered_segments), FUNCTION(word_gaps),
    FUNCTION(fit_to_headings),   FUNCTION(count_level_rows),
    FUNCTION(caption_lines),     FUNCTION(column_extents),
    FUNCTION(rules_in),          FUNCTION(has_inner_rule),
    FUNCTION(ruled_grids),       FUNCTION(rule_stacks),
    FUNCTION(boxes_between),     FUNCTION(bounding_rules),
    FUNCTION(ruled_borders),     FUNCTION(parting_rules),
    FUNCTION(rounded_places),    FUNCTION(place_phrases),
    FUNCTION(filled_rows),       FUNCTION(entry_texts),
    FUNCTION(count_styles),      FUNCTION(style_cells),
    FUNCTION(tagged_cells),      FUNCTION(group_by_mcid),
    FUNCTION(word_bounds),       FUNCTION(unwrap),
    FUNCTION(find_words),        FUNCTION(write_cells),
    FUNCTION(texts_by_place),    FUNCTION(html_cells),
    FUNCTION(shift_cells),       {0},
};

int pc_add_table_functions(PyObject *module) {
    return PyModule_AddFunctions(module, functions);
}
