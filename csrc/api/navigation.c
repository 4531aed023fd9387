/* The outline and the links. They are read here, and not through the object graph, since a book has many thousands. */
#include "api/writer.h"

enum { TARGET_VALUES = 5, QUAD_NUMBERS = 8 };
static const float QUAD_SLACK = 2; /* points; writers round a link's rectangle and its quadrilaterals apart */

typedef struct {
    pc_document *doc;
    pc_writer writer;
    pc_map entered;
    uint32_t rows;
    size_t charged; /* bytes of the output */
} row_list;

static row_list start_rows(pc_document *doc) {
    row_list list = {doc, .writer = {.budget = &doc->budget, .out = &doc->output}};
    pc_write_bytes(&list.writer, &(uint32_t){0}, sizeof(uint32_t));
    pc_write_counted(&list.writer, PC_TAG_ARRAY, 0);
    return list;
}

/* Starts a row, and charges the one before to the budget, since every row can repeat one long string. */
static void start_row(row_list *list, uint32_t values) {
    pc_charge_decoded(list->writer.budget, list->writer.out->count - list->charged);
    list->charged = list->writer.out->count;
    list->rows++;
    pc_write_counted(&list->writer, PC_TAG_ARRAY, values);
}

static pc_status finish_rows(row_list *list, pc_bytes *result) {
    pc_document *doc = list->doc;
    /* The count stands after the object's number and the array's tag. */
    if (!pc_stopped(&doc->budget)) memcpy(doc->output.items + sizeof(uint32_t) + 1, &list->rows, sizeof list->rows);
    pc_map_free(&doc->budget, &list->entered);
    *result = (pc_bytes){doc->output.items, doc->output.count};
    return doc->budget.status;
}

static void write_index(row_list *list, int64_t index) {
    pc_write_value(&list->writer, &(pc_object){index < 0 ? PC_NULL : PC_INT, 0, .integer = index}, false);
}

static void write_real(row_list *list, double real) {
    pc_write_value(&list->writer, &(pc_object){isfinite(real) ? PC_REAL : PC_NULL, 0, .real = real}, false);
}

static void write_text(row_list *list, const pc_object *text) {
    pc_write_value(&list->writer, pc_type_of(text) == PC_STRING || pc_type_of(text) == PC_NAME ? text : NULL, false);
}

/* Where one of the four standard named actions leads from `page`, which is -1 for the outline. */
static int64_t named_page(pc_file *file, const pc_object *name, int64_t page) {
    int64_t last = (int64_t)pc_file_page_count(file) - 1;
    if (pc_is_name(name, "FirstPage")) return PC_MIN(0, last);
    if (pc_is_name(name, "LastPage")) return last;
    if (pc_is_name(name, "PrevPage")) return page - 1;
    return pc_is_name(name, "NextPage") && page >= 0 && page < last ? page + 1 : -1;
}

static void write_target(row_list *list, const pc_object *item, int64_t page) {
    pc_file *file = list->doc->file;
    const pc_object *destination = pc_get(file, item, "Dest"), *other_action = NULL;
    const pc_object *action = pc_type_of(destination) == PC_NULL ? pc_get(file, item, "A") : NULL;
    const pc_object *kind = pc_get(file, action, "S");
    pc_place place = PC_NOWHERE;
    if (pc_is_name(kind, "Named")) {
        destination = pc_get(file, action, "N");
        place.page = named_page(file, destination, page);
    } else if (kind && !pc_is_name(kind, "GoTo")) {
        other_action = pc_dict_find(item, "A");
    } else {
        if (action) destination = pc_get(file, action, "D");
        place = pc_find_place(&list->doc->destinations, file, destination);
    }
    write_index(list, place.page);
    write_text(list, destination);
    write_real(list, place.x);
    write_real(list, place.y);
    pc_write_value(&list->writer, other_action, false);
}

typedef struct {
    const pc_object *link;
    uint32_t level;
} outline_step;

pc_status pc_read_outline(pc_document *doc, double seconds, pc_bytes *rows) {
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    pc_file *file = doc->file;
    row_list list = start_rows(doc);
    const pc_object *root = pc_enter(file, &list.entered, pc_dict_find(pc_file_catalog(file), "Outlines"));
    PC_VECTOR(outline_step) pending = {0};
    pc_vector_push(&doc->budget, &pending, (outline_step){pc_dict_find(root, "First"), 0});
    while (pending.count && pc_tick(&doc->budget, sizeof(outline_step))) {
        outline_step step = pending.items[--pending.count];
        if (pc_reference(step.link) && !pc_dict_of(pc_resolve(file, step.link)))
            pc_warn_lost(&doc->budget, "bad_outline", "an outline entry is missing, and with it those that follow");
        const pc_object *item = pc_dict_of(pc_enter(file, &list.entered, step.link));
        if (!item) continue;
        start_row(&list, 2 + TARGET_VALUES);
        write_text(&list, pc_get(file, item, "Title"));
        write_index(&list, step.level);
        write_target(&list, item, -1);
        pc_vector_push(&doc->budget, &pending, (outline_step){pc_dict_find(item, "Next"), step.level});
        pc_vector_push(&doc->budget, &pending, (outline_step){pc_dict_find(item, "First"), step.level + 1});
    }
    pc_vector_free(&doc->budget, &pending);
    return finish_rows(&list, rows);
}

static void start_link_row(row_list *list, const pc_page_frame *frame, pc_box box, uint32_t other_values) {
    const double *m = frame->to_page;
    box = pc_box_transform(box, &(pc_matrix){m[0], m[1], m[2], m[3], m[4], m[5]});
    const float edges[] = {box.x0, box.y0, box.x1, box.y1};
    start_row(list, PC_COUNT(edges) + other_values);
    for (size_t edge = 0; edge < PC_COUNT(edges); edge++) write_real(list, isfinite(edges[edge]) ? edges[edge] : 0);
}

/* The box around one quadrilateral of QuadPoints; empty if a number is missing. */
static pc_box read_quadrilateral(pc_file *file, const pc_object *points, uint32_t index) {
    pc_object rest = {PC_ARRAY, QUAD_NUMBERS, .items = points->items + (size_t)index * QUAD_NUMBERS};
    pc_box box = PC_EMPTY_BOX;
    double n[QUAD_NUMBERS];
    if (!pc_read_numbers(file, &rest, n, QUAD_NUMBERS)) return box;
    for (size_t i = 0; i < QUAD_NUMBERS; i += 2) pc_box_add_point(&box, (float)n[i], (float)n[i + 1]);
    return box;
}

/* The number of a link's quadrilaterals. They count only if all lie in its rectangle (12.5.6.5). */
static uint32_t count_quadrilaterals(pc_file *file, const pc_object *points, pc_box rectangle) {
    uint32_t count = pc_array_length(points) / QUAD_NUMBERS;
    if (!pc_charge_decoded(pc_file_budget(file), count * QUAD_NUMBERS * sizeof(double))) return 0;
    for (uint32_t i = 0; i < count; i++) {
        pc_box box = read_quadrilateral(file, points, i);
        float excess = PC_MAX(PC_MAX(rectangle.x0 - box.x0, box.x1 - rectangle.x1),
                              PC_MAX(rectangle.y0 - box.y0, box.y1 - rectangle.y1));
        if (!(box.x0 < box.x1 && box.y0 < box.y1 && excess <= QUAD_SLACK)) return 0;
    }
    return count;
}

pc_status pc_read_links(pc_document *doc, double seconds, uint32_t index, int only_uris, pc_bytes *rows) {
    pc_page_source page;
    if (!pc_engine_begin(doc, seconds) || !pc_file_page(doc->file, index, &page)) return doc->budget.status;
    pc_file *file = doc->file;
    row_list list = start_rows(doc);
    const pc_object *annotations = pc_get(file, page.dict, "Annots");
    for (uint32_t i = 0; i < pc_array_length(annotations) && pc_tick(&doc->budget, sizeof *annotations); i++) {
        const pc_object *item = pc_enter(file, &list.entered, &annotations->items[i]);
        if (!pc_is_name(pc_get(file, item, "Subtype"), "Link")) continue;
        const pc_object *action = only_uris ? pc_get(file, item, "A") : NULL;
        if (only_uris &&
            (pc_type_of(pc_get(file, item, "Dest")) != PC_NULL || !pc_is_name(pc_get(file, action, "S"), "URI")))
            continue;
        pc_box box;
        if (!pc_read_box(file, pc_get(file, item, "Rect"), &box)) {
            pc_warn_lost(&doc->budget, "bad_annotation", "a link has no place on the page, and is left out");
            continue;
        }
        if (!only_uris) {
            start_link_row(&list, &page.frame, box, TARGET_VALUES);
            write_target(&list, item, index);
            continue;
        }
        const pc_object *points = pc_get(file, item, "QuadPoints");
        uint32_t count = count_quadrilaterals(file, points, box);
        for (uint32_t part = 0; part < PC_MAX(count, 1u) && !pc_stopped(&doc->budget); part++) {
            start_link_row(&list, &page.frame, count ? read_quadrilateral(file, points, part) : box, 1);
            write_text(&list, pc_get(file, action, "URI"));
        }
    }
    return finish_rows(&list, rows);
}
