/* A page's text as PyMuPDF places it: on the page before its rotation, in boxes as high as the font says, and with a
 * line of its own after each wide gap. Every shape of pdfcore.compat.pymupdf's text is written from these runs. */
#ifndef PC_PYTHON_COMPAT_RUNS_H
#define PC_PYTHON_COMPAT_RUNS_H

#include "python/page_data.h"
// clang-format off
#include "base/geometry.h"
#include "base/utf8.h"
// clang-format on

typedef enum { PC_STARTS_NOTHING, PC_STARTS_LINE, PC_STARTS_BLOCK } pc_run_start;

/* A stretch of a baseline. */
typedef struct {
    float from, to;
} pc_extent;

/* A span, or the part of it in the clip. On a page read without spans it is a segment, with only `text` and `starts`.
 */
typedef struct {
    pc_range text, chars;
    pc_run_start starts;
    const pc_piece *span;
    const pc_segment *segment;
    float dx, dy; /* the direction of writing; `extent` is measured along it, and `baseline` across */
    pc_extent extent;
    float baseline, above, below;
    bool is_vertical;
} pc_compat_run;

typedef struct {
    pc_page_data *page;
    pc_matrix matrix;
    pc_compat_run *items;
    size_t count;
} pc_compat_runs;

typedef struct {
    float ascender, descender; /* in ems above the baseline, so the second is negative */
} pc_font_reach;

/* `view` is a tuple: a flow, the six numbers of the matrix that undoes the page's rotation, a clip or None, and whether
 * a character's whole box counts against the clip, or only the height of a letter. A clip needs spans and characters.
 * `runs->items` is to be freed with PyMem_Free, also after a failure. */
bool pc_read_compat_runs(pc_compat_runs *runs, PyObject *page, PyObject *view, uint32_t needed_parts);
pc_font_reach pc_reach_of(const pc_page_font *font);
/* Where one of the engine's boxes lies along the run's baseline. */
pc_extent pc_extent_of(const pc_compat_runs *runs, const pc_compat_run *run, pc_box box);
/* The end of the line or block that goes on at `first`. */
size_t pc_end_of(const pc_compat_runs *runs, size_t first, pc_run_start unit);
pc_box pc_box_of_runs(const pc_compat_runs *runs, size_t first, size_t end);

PC_INLINE pc_point pc_run_point(const pc_compat_run *run, float along, float below_baseline) {
    float across = run->baseline + below_baseline;
    return (pc_point){along * run->dx - across * run->dy, along * run->dy + across * run->dx, 0};
}

PC_INLINE pc_box pc_run_box(const pc_compat_run *run, pc_extent extent) {
    pc_box upright = {extent.from, run->baseline - run->above, extent.to, run->baseline + run->below};
    return run->dx == 1 ? upright : pc_box_transform(upright, &(pc_matrix){run->dx, run->dy, -run->dy, run->dx, 0, 0});
}

#endif
