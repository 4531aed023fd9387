/* Paths as they were drawn, with their segments and the style of their strokes. Only for PC_READ_PATHS. */
#include "content/state.h"

enum { WORK_PER_STEP = 16, LAST_CAP_OR_JOIN = 2 };

static void add_step(pc_interpreter *in, pc_verb verb, double x, double y) {
    const pc_matrix *m = &in->graphics.ctm;
    pc_path_step step = {(float)(x * m->a + y * m->c + m->e), (float)(x * m->b + y * m->d + m->f), verb};
    if (pc_tick(in->budget, WORK_PER_STEP)) pc_vector_push(in->budget, &in->drawing.steps, step);
}

static void repeat_step(pc_interpreter *in, pc_verb verb, size_t index) {
    pc_path_step step = in->drawing.steps.items[index];
    step.verb = verb;
    pc_vector_push(in->budget, &in->drawing.steps, step);
}

static void add_curve(pc_interpreter *in, uint32_t code, const pc_operand *n) {
    size_t count = in->drawing.steps.count;
    if (code == PC_OP1('v')) repeat_step(in, PC_VERB_CURVE, count - 1);
    add_step(in, PC_VERB_CURVE, n[0].number, n[1].number);
    add_step(in, PC_VERB_CURVE, n[2].number, n[3].number);
    if (code == PC_OP1('y')) add_step(in, PC_VERB_CURVE, n[2].number, n[3].number);
    if (code == PC_OP1('c')) add_step(in, PC_VERB_CURVE, n[4].number, n[5].number);
}

void pc_record_segment(pc_interpreter *in, uint32_t code) {
    pc_path *path = &in->path;
    size_t count = in->drawing.steps.count;
    bool is_started = count > path->first_step;
    const pc_operand *n;
    if (pc_stopped(in->budget)) return;
    switch (code) {
    case PC_OP1('m'):
    case PC_OP1('l'):
        if (!(n = pc_number_operands(in, 2))) break;
        if (code == PC_OP1('m') || !is_started) path->subpath_step = count;
        add_step(in, path->subpath_step == count ? PC_VERB_MOVE : PC_VERB_LINE, n[0].number, n[1].number);
        break;
    case PC_OP1('c'):
    case PC_OP1('v'):
    case PC_OP1('y'):
        if (is_started && (n = pc_number_operands(in, code == PC_OP1('c') ? 6 : 4))) add_curve(in, code, n);
        break;
    case PC_OP2('r', 'e'):
        if (!(n = pc_number_operands(in, 4))) break;
        path->subpath_step = count;
        for (int corner = 0; corner <= 4; corner++) /* the fifth is the first, where drawing goes on */
            add_step(in, PC_VERB_RECT, n[0].number + (corner == 1 || corner == 2 ? n[2].number : 0),
                     n[1].number + (corner == 2 || corner == 3 ? n[3].number : 0));
        break;
    case PC_OP1('h'):
    case PC_OP1('s'):
    case PC_OP1('b'):
    case PC_OP2('b', '*'):
        if (is_started && in->drawing.steps.items[count - 1].verb < PC_VERB_RECT)
            repeat_step(in, PC_VERB_CLOSE, path->subpath_step);
        break;
    default: break;
    }
}

static void add_dashes(pc_interpreter *in, pc_painted_path *painted, const pc_line_style *style, float scale) {
    painted->cap = style->cap, painted->join = style->join;
    painted->dashes.start = (uint32_t)in->drawing.dashes.count;
    painted->dash_phase = style->dash_count ? style->dash_phase * scale : 0;
    for (size_t i = 0; i < style->dash_count; i++)
        painted->dashes.length += pc_vector_push(in->budget, &in->drawing.dashes, style->dashes[i] * scale);
}

void pc_record_path(pc_interpreter *in, pc_painted_path painted, float scale) {
    pc_drawing *drawing = &in->drawing;
    size_t first = in->path.first_step;
    float sum = painted.line_width, reach = painted.line_width / 2;
    bool draws = false;
    painted.box = PC_EMPTY_BOX;
    for (size_t i = first; i < drawing->steps.count; i++) {
        const pc_path_step *step = &drawing->steps.items[i];
        bool is_idle = step->verb == PC_VERB_MOVE && (i + 1 == drawing->steps.count || step[1].verb == PC_VERB_MOVE);
        if (!is_idle) pc_box_add_point(&painted.box, step->x, step->y), draws = true;
        sum += step->x + step->y;
    }
    pc_box clip = in->graphics.clip;
    clip = (pc_box){clip.x0 - reach, clip.y0 - reach, clip.x1 + reach, clip.y1 + reach};
    if (!draws || !isfinite(sum) || pc_box_is_empty(pc_box_intersection(painted.box, clip))) return;
    painted.steps = (pc_range){(uint32_t)first, (uint32_t)(drawing->steps.count - first)};
    if (painted.stroked && in->graphics.line_style) add_dashes(in, &painted, in->graphics.line_style, scale);
    if (pc_vector_push(in->budget, &drawing->paths, painted)) in->path.first_step = drawing->steps.count;
}

/* Gives the graphics state a line style of its own to change, as saved states share theirs. */
static pc_line_style *changed_style(pc_interpreter *in) {
    static const pc_line_style INITIAL;
    const pc_line_style *old = in->graphics.line_style;
    pc_line_style *style = pc_arena_copy(&in->arena, old ? old : &INITIAL, sizeof *style);
    if (style) in->graphics.line_style = style;
    return style;
}

static uint8_t cap_or_join(double value, uint8_t old) {
    return value >= 0 && value <= LAST_CAP_OR_JOIN ? (uint8_t)value : old;
}

void pc_line_style_operator(pc_interpreter *in, uint32_t code) {
    const pc_operand *n = pc_number_operands(in, 1);
    pc_line_style *style = n ? changed_style(in) : NULL;
    if (!style) return;
    if (code == PC_OP1('J')) style->cap = cap_or_join(n->number, style->cap);
    if (code == PC_OP1('j')) style->join = cap_or_join(n->number, style->join);
    if (code != PC_OP1('d') || !pc_operand_at(in, 2, PC_OPERAND_ARRAY)) return;
    style->dash_phase = (float)n->number;
    style->dash_count = 0;
    for (size_t i = 0; i < PC_MIN(in->operands.array.count, (size_t)PC_MOST_DASHES); i++)
        if (in->operands.array.items[i].type == PC_OPERAND_NUMBER)
            style->dashes[style->dash_count++] = (float)in->operands.array.items[i].number;
}

void pc_set_line_style(pc_interpreter *in, const pc_object *parameters) {
    pc_file *file = in->file;
    const pc_object *cap = pc_get(file, parameters, "LC"), *join = pc_get(file, parameters, "LJ");
    const pc_object *pattern = pc_get(file, parameters, "D"), *dashes = pc_at(file, pattern, 0);
    pc_line_style *style = cap || join || dashes ? changed_style(in) : NULL;
    if (!style) return;
    style->cap = cap_or_join(pc_number(cap, -1), style->cap);
    style->join = cap_or_join(pc_number(join, -1), style->join);
    if (pc_type_of(dashes) != PC_ARRAY) return;
    style->dash_phase = (float)pc_number(pc_at(file, pattern, 1), 0);
    style->dash_count = (uint8_t)PC_MIN(pc_array_length(dashes), (size_t)PC_MOST_DASHES);
    for (uint8_t i = 0; i < style->dash_count; i++) style->dashes[i] = (float)pc_number(pc_at(file, dashes, i), 0);
}
