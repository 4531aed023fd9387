/* The table finder's kernels as methods of PageData. Their boxes are on the page turned back by an angle. */
#include "python/page_data.h"

#include "base/sort.h"
#include "kernel/tables.h"

pc_matrix pc_upright_frame(const pc_page_data *page, int angle) {
    static const double COSINES[] = {1, 0, -1, 0};
    unsigned turns = (unsigned)(angle / 90);
    double c = COSINES[turns % 4], s = COSINES[(turns + 3) % 4], way = page->right_to_left ? -1 : 1;
    return (pc_matrix){c * way, -s, s * way, c, 0, 0};
}

int32_t *pc_read_segment_ids(const pc_page_data *page, PyObject *list, size_t *count) {
    int32_t *ids = pc_read_ids(page, list, false, count);
    for (size_t i = 0; ids && i < *count; i++) {
        if (pc_segment_at(page, ids[i])) continue;
        PyMem_Free(ids);
        return (int32_t *)PyErr_Format(PyExc_IndexError, "the page has no such segment");
    }
    return ids;
}

static PyObject *make_rules(PyObject *type, const pc_edge *rules, const uint64_t *members, size_t count, size_t base) {
    PyObject *made = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; i < count && made; i++) {
        const pc_edge *rule = &rules[(uint32_t)members[i] - base];
        PyObject *record = PC_RECORD(type, PyFloat_FromDouble(rule->position), PyFloat_FromDouble(rule->start),
                                     PyFloat_FromDouble(rule->end));
        if (!record || PyTuple_SetItem(made, (Py_ssize_t)i, record) < 0) Py_CLEAR(made);
    }
    return made;
}

static PyObject *make_groups(const pc_page_data *page, PyObject *rule_type, PyObject *group_type,
                             const pc_edges rules[2], const uint32_t *groups, uint64_t *keys, float narrowest) {
    const pc_edges *across = &rules[PC_HORIZONTAL], *down = &rules[PC_VERTICAL];
    size_t count = across->count + down->count;
    for (size_t i = 0; i < count; i++) keys[i] = (uint64_t)groups[i] << 32 | i;
    pc_sort_keys(keys, count, keys + count);
    PyObject *found = PyList_New(0);
    for (size_t first = 0, end = 0; first < count && found; first = end) {
        pc_box box = PC_EMPTY_BOX;
        size_t middle = first;
        for (; end < count && keys[end] >> 32 == keys[first] >> 32; end++) {
            size_t index = (uint32_t)keys[end];
            bool is_across = index < across->count;
            pc_edge rule = is_across ? across->items[index] : down->items[index - across->count];
            box = pc_box_union(box, is_across ? (pc_box){rule.start, rule.position, rule.end, rule.position}
                                              : (pc_box){rule.position, rule.start, rule.position, rule.end});
            middle += is_across;
        }
        if (box.x1 - box.x0 >= narrowest)
            pc_append(&found,
                      PC_RECORD(group_type, pc_make_box(page, box),
                                make_rules(rule_type, across->items, keys + first, middle - first, 0),
                                make_rules(rule_type, down->items, keys + middle, end - middle, across->count)));
    }
    return found;
}

/* Keeps a copy of the rules for the kernels that follow. */
static bool keep_rules(pc_page_data *page, const pc_edges rules[2], int angle) {
    PyMem_Free(page->rules);
    if (!(page->rules = PyMem_Malloc(2 * sizeof *rules + (rules[0].count + rules[1].count) * sizeof(pc_edge))))
        return false;
    page->rules_angle = angle;
    pc_edge *items = (pc_edge *)(page->rules + 2);
    for (int axis = 0; axis < 2; items += rules[axis++].count)
        page->rules[axis] =
            (pc_edges){memcpy(items, rules[axis].items, rules[axis].count * sizeof *items), rules[axis].count};
    return true;
}

static PyObject *find_rule_groups(pc_page_data *page, PyObject *arguments) {
    PyObject *rule_type, *group_type;
    pc_rule_settings s;
    int angle;
    float narrowest;
    if (!PyArg_ParseTuple(arguments, "i(fffppf)O&O&", &angle, &s.snap, &s.shortest, &s.thickest, &s.shades[0],
                          &s.shades[1], &narrowest, pc_record_type, &rule_type, pc_record_type, &group_type))
        return NULL;
    size_t most = pc_most_edges(&page->content);
    if (!most) return PyList_New(0);
    pc_matrix upright = pc_upright_frame(page, angle);
    pc_edge *edges = PyMem_Malloc(3 * most * sizeof *edges);
    uint64_t *keys = edges ? PyMem_Malloc(4 * most * sizeof *keys) : NULL;
    PyObject *found = NULL;
    if (keys) {
        pc_edges rules[2] = {{edges, 0}, {edges + most, 0}};
        for (pc_axis axis = PC_HORIZONTAL; axis <= PC_VERTICAL; axis++)
            pc_find_rules(&page->content, &upright, &s, axis, &rules[axis], edges + 2 * most, keys);
        size_t count = rules[0].count + rules[1].count, slots = 5 * count + 4;
        PyMem_Free(keys);
        keys = keep_rules(page, rules, angle) ? PyMem_Malloc(slots * sizeof *keys + count * sizeof(uint32_t)) : NULL;
        if (keys) {
            uint32_t *groups = (uint32_t *)(keys + slots);
            pc_group_rules(rules, s.snap, groups, keys);
            found = make_groups(page, rule_type, group_type, rules, groups, keys, narrowest);
        }
    }
    if (!keys) PyErr_NoMemory();
    PyMem_Free(keys);
    PyMem_Free(edges);
    return found;
}

/* The answer is kept, since the search for tables asks and then that for ruled headings. */
PyObject *pc_page_rules(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    int is_known = page->are_groups_current ? PyObject_RichCompareBool(arguments, page->rule_arguments, Py_EQ) : 0;
    if (is_known < 0) return NULL;
    if (!is_known) {
        page->are_groups_current = false;
        Py_CLEAR(page->rule_groups);
        Py_CLEAR(page->rule_arguments);
        if (!(page->rule_groups = find_rule_groups(page, arguments))) return NULL;
        page->rule_arguments = Py_NewRef(arguments), page->are_groups_current = true;
    }
    return PyList_GetSlice(page->rule_groups, 0, PY_SSIZE_T_MAX);
}

/* A box on the page turned so that text at `angle` reads upright. */
typedef struct {
    pc_box box;
    int angle;
    pc_matrix upright;
} turned_box;

/* A converter for PyArg_ParseTuple. It gives a pc_box. */
static int read_box(PyObject *record, void *box) {
    double sides[4];
    if (!pc_read_sides(record, sides)) return 0;
    *(pc_box *)box = (pc_box){(float)sides[0], (float)sides[1], (float)sides[2], (float)sides[3]};
    return 1;
}

static bool read_turned_box(const pc_page_data *page, PyObject *arguments, turned_box *area) {
    if (!PyArg_ParseTuple(arguments, "O&i", read_box, &area->box, &area->angle)) return false;
    area->upright = pc_upright_frame(page, area->angle);
    return true;
}

PyObject *pc_page_artwork(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    turned_box area;
    if (!read_turned_box(page, arguments, &area)) return NULL;
    return PyFloat_FromDouble(pc_artwork_area(&page->content, &area.upright, area.box));
}

PyObject *pc_page_bar_sets(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    pc_box box;
    int angle;
    float thinnest;
    if (!PyArg_ParseTuple(arguments, "O&if", read_box, &box, &angle, &thinnest)) return NULL;
    size_t shapes = page->content.shapes_count;
    uint64_t *keys = PyMem_Malloc(shapes * (6 * sizeof *keys + 2 * sizeof(pc_bar_set)));
    if (!keys) return PyErr_NoMemory();
    pc_bar_set *sets = (pc_bar_set *)(keys + 6 * shapes);
    pc_matrix upright = pc_upright_frame(page, angle);
    size_t count = pc_find_bar_sets(&page->content, &upright, box, thinnest, sets, keys);
    PyObject *found = PyList_New(0);
    for (size_t i = 0; i < count && found; i++) pc_append(&found, Py_BuildValue("II", sets[i].bars, sets[i].lengths));
    PyMem_Free(keys);
    return found;
}

PyObject *pc_page_within(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    turned_box area;
    PyObject *taken = NULL;
    if (!PyArg_ParseTuple(arguments, "O&i|O!", read_box, &area.box, &area.angle, &PySet_Type, &taken)) return NULL;
    area.upright = pc_upright_frame(page, area.angle);
    if (taken && !PySet_Size(taken)) taken = NULL;
    PyObject *found = PyList_New(0);
    for (size_t i = 0; i < page->content.plane_ends[PC_PLANE_BODY] && found; i++) {
        const pc_segment *segment = &page->content.segments[i];
        const pc_item *item = &page->items[i];
        pc_box body = segment->angle == area.angle ? (pc_box){item->left, item->top, item->right, item->bottom}
                                                   : pc_turn_box(segment->box, &area.upright);
        if (!pc_holds_centre(area.box, body) || segment->style.flags & PC_STYLE_STAMP) continue;
        PyObject *id = PyLong_FromSize_t(i);
        int is_taken = !id ? -1 : taken ? PySet_Contains(taken, id) : 0;
        if (is_taken < 0 || (!is_taken && PyList_Append(found, id) < 0)) Py_CLEAR(found);
        Py_XDECREF(id);
    }
    return found;
}

PyObject *pc_page_crossing(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    turned_box area;
    if (!read_turned_box(page, arguments, &area)) return NULL;
    PyObject *found = PyList_New(0);
    for (size_t i = 0; i < page->content.plane_ends[PC_PLANE_BODY] && found; i++) {
        const pc_segment *segment = &page->content.segments[i];
        const pc_item *item = &page->items[i];
        if (segment->angle != area.angle || item->bottom < area.box.y0 || item->top > area.box.y1) continue;
        const pc_piece *words = page->content.words + segment->words.start;
        uint32_t inside = 0;
        for (uint32_t j = 0; j < segment->words.length; j++) {
            pc_box word = pc_turn_box(words[j].box, &area.upright);
            inside += pc_holds_centre(area.box, (pc_box){word.x0, item->top, word.x1, item->bottom});
        }
        if (inside && inside < segment->words.length) pc_append(&found, PyLong_FromSize_t(i));
    }
    return found;
}

static PyObject *make_line_run(const pc_page_data *page, PyObject *type, const pc_region *region,
                               const pc_line_run *run) {
    PyObject *ids = PyTuple_New(run->end - run->first);
    for (uint32_t i = run->first; i < run->end && ids; i++) {
        PyObject *id = PyLong_FromLong(region->items[(uint32_t)region->keys[i]].id);
        if (!id || PyTuple_SetItem(ids, i - run->first, id) < 0) Py_CLEAR(ids);
    }
    return PC_RECORD(type, ids, pc_make_box(page, run->box), PyFloat_FromDouble(run->size), PyLong_FromLong(run->lines),
                     PyLong_FromLong(run->rows), PyLong_FromLong(run->cells), PyLong_FromLong(run->numbers),
                     PyLong_FromLong(run->long_cells), PyLong_FromLong(run->later_words),
                     PyLong_FromLong(run->fixed_pitch), PyLong_FromLong(run->downwards));
}

PyObject *pc_page_line_runs(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *type = NULL;
    pc_line_run_settings s;
    unsigned fewest_rows;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "O(ffffI)I|O&", &list, &s.line_shift, &s.narrowest, &s.widest_step, &s.long_cell,
                          &s.most_loose_lines, &fewest_rows, pc_record_type, &type))
        return NULL;
    int32_t *ids = pc_read_segment_ids(page, list, &count);
    if (!ids) return NULL;
    uint64_t *keys =
        PyMem_Malloc(count * (2 * sizeof *keys + sizeof(pc_item) + sizeof(pc_line_run) + sizeof(pc_phrase)));
    PyObject *found = keys ? PyList_New(0) : PyErr_NoMemory();
    if (found) {
        pc_region region = {.items = (pc_item *)(keys + 2 * count), .count = count, .keys = keys};
        for (size_t i = 0; i < count; i++) region.items[i] = page->items[ids[i]];
        pc_line_run *runs = (pc_line_run *)(region.items + count);
        size_t run_count = pc_find_line_runs(&page->content, &region, &s, runs, (pc_phrase *)(runs + count));
        for (size_t i = 0; i < run_count && found; i++)
            if (runs[i].rows >= fewest_rows)
                pc_append(&found, type ? make_line_run(page, type, &region, &runs[i]) : PyLong_FromLong(runs[i].rows));
    }
    PyMem_Free(keys);
    PyMem_Free(ids);
    return found;
}

PyObject *pc_page_usual_space(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    int angle;
    size_t count;
    int32_t *ids = PyArg_ParseTuple(arguments, "Oi", &list, &angle) ? pc_read_segment_ids(page, list, &count) : NULL;
    if (!ids) return NULL;
    pc_matrix upright = pc_upright_frame(page, angle);
    float space = pc_usual_space(&page->content, &upright, ids, count);
    PyMem_Free(ids);
    return PyFloat_FromDouble(space);
}

/* How far down the page a segment stands, from 0 to 1, by its baseline as records give it. */
static double depth_of(const pc_segment *segment, double top, double bottom) {
    return (pc_rounded(segment->baseline) - top) / (bottom - top);
}

PyObject *pc_page_outer_segments(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *own_list, *taken_list, *type;
    unsigned first, end;
    int is_after;
    double top, bottom;
    size_t own_count, taken_count, count = page->content.segments_count;
    if (!PyArg_ParseTuple(arguments, "(II)OO(dd)pO&", &first, &end, &own_list, &taken_list, &top, &bottom, &is_after,
                          pc_record_type, &type))
        return NULL;
    if (end > count) return PyErr_Format(PyExc_IndexError, "the page has no such segment");
    int32_t *own = pc_read_segment_ids(page, own_list, &own_count);
    int32_t *taken = own ? pc_read_segment_ids(page, taken_list, &taken_count) : NULL;
    bool *is_taken = taken ? PyMem_Calloc(count, sizeof *is_taken) : NULL;
    PyObject *found = is_taken ? PyList_New(0) : taken ? PyErr_NoMemory() : NULL;
    for (size_t i = 0; found && i < taken_count; i++) is_taken[taken[i]] = true;
    double limit = 0;
    for (size_t i = 0, seen = 0; found && i < own_count; i++) {
        if ((unsigned)own[i] < first || (unsigned)own[i] >= end) continue;
        double depth = depth_of(&page->content.segments[own[i]], top, bottom);
        if (!seen++ || (is_after ? depth > limit : depth < limit)) limit = depth;
    }
    for (unsigned i = first; found && i < end; i++) {
        const pc_segment *segment = &page->content.segments[i];
        double depth = depth_of(segment, top, bottom);
        if (!is_taken[i] && (is_after ? depth > limit : depth < limit))
            pc_append(&found, PC_RECORD(type, pc_text_at(page, segment->text), PyFloat_FromDouble(depth)));
    }
    PyMem_Free(own);
    PyMem_Free(taken);
    PyMem_Free(is_taken);
    return Py_BuildValue("Nd", found, limit);
}

PyObject *pc_page_has_marked_text(PyObject *self, PyObject *arguments) {
    (void)arguments;
    const pc_page_content *content = &((pc_page_data *)self)->content;
    size_t i = 0;
    while (i < content->segments_count && content->segments[i].style.mcid < 0) i++;
    return pc_make_bool(i < content->segments_count);
}
