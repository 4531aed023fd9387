/* The table of the functions in blocks.h. */
#include "python/blocks.h"

#define FUNCTION(name) {#name, pc_##name, METH_VARARGS, NULL}
PyMethodDef pc_block_functions[] = {
    FUNCTION(lines_with),        FUNCTION(lines_text),    FUNCTION(weigh_styles),      FUNCTION(count_steps),
    FUNCTION(gapped_lines),      FUNCTION(split_columns), FUNCTION(listing_end),       FUNCTION(room_after_line),
    FUNCTION(builders_with),     FUNCTION(free_standing), FUNCTION(worded_as_titles),  FUNCTION(margin_lines),
    FUNCTION(number_pattern),    FUNCTION(certain_joint), FUNCTION(index_words),       FUNCTION(count_word),
    FUNCTION(has_word_from),     FUNCTION(first_overlap), FUNCTION(overlapping),       FUNCTION(covered_area),
    FUNCTION(merge_boxes),       FUNCTION(index_links),   FUNCTION(linked_runs),       FUNCTION(escape_markdown),
    FUNCTION(escape_paragraph),  FUNCTION(escape_label),  FUNCTION(escape_line_start), FUNCTION(write_target),
    FUNCTION(write_destination), FUNCTION(write_runs),    FUNCTION(write_heading),     FUNCTION(write_plain_blocks),
    FUNCTION(write_prose),       FUNCTION(title_style),   FUNCTION(blocks_with),       {0},
};
