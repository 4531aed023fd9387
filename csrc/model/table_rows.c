/* The features by which a line of a table is scored as the start of a row. Distances are in ems of the line. */
#include <math.h>

#include "base/sort.h"
#include "model/tables.h"

#define PUT(name, value) pc_put(out, name, (float)(value))

enum { FARTHEST = 20 }; /* lines */
static const float LOOSER = 0.15f, INTERLEAVED = 0.85f, SPACE = 0.3f;

/* What the whole table shows. */
typedef struct {
    float least_step, median_step, record_step, loose_share;
    float bands, single_bands, labelled, numbered, labelled_and_numbered, full_share;
    float first_has_numbers, last_has_numbers, last_has_label;
} table_facts;

static float step_above(const pc_placed_table *table, size_t index) {
    if (index < 1 || index >= table->count) return PC_FAR;
    const pc_grid_line *line = &table->lines[index];
    return (line->baseline - line[-1].baseline) / PC_MAX(PC_MIN(line->size, line[-1].size), 0.01f);
}

static bool has_label(const pc_grid_line *line) {
    return line->entry_count && line->entries[0].first == 0;
}

/* Numbers in the columns after the first that hold mostly numbers. */
static float numbers_in(const pc_placed_table *table, const pc_grid_line *line) {
    float count = 0;
    for (const pc_entry *entry = line->entries; entry < line->entries + line->entry_count; entry++) {
        const pc_column_text *column = &table->columns[entry->first];
        count += entry->first && entry->main->kind == PC_TEXT_NUMBER && 2 * column->numbers > column->entries;
    }
    return count;
}

static float median_of(const pc_placed_table *table, uint64_t *keys, size_t count) {
    pc_sort_keys(keys, count, keys + count);
    return count ? step_above(table, (uint32_t)keys[(count - 1) / 2]) : 0;
}

static void measure_steps(const pc_placed_table *table, uint64_t *keys, table_facts *t) {
    size_t count = 0, records = 0;
    t->least_step = PC_FAR;
    for (size_t i = table->header_lines + 1; i < table->count; i++) {
        float step = step_above(table, i);
        if (step > INTERLEAVED) t->least_step = PC_MIN(t->least_step, step);
        keys[count++] = pc_sort_key(step, i);
    }
    t->median_step = median_of(table, keys, count);
    for (size_t i = table->header_lines + 1; i < table->count; i++) {
        const pc_grid_line *line = &table->lines[i];
        t->loose_share += (step_above(table, i) > t->least_step + LOOSER) / (float)count;
        if (line->band != line[-1].band || (numbers_in(table, line) > 0 && numbers_in(table, line - 1) > 0))
            keys[records++] = pc_sort_key(step_above(table, i), i);
    }
    t->record_step = median_of(table, keys, records);
}

static table_facts measure_table(const pc_placed_table *table, uint64_t *keys) {
    table_facts t = {0};
    measure_steps(table, keys, &t);
    float count = (float)(table->count - table->header_lines);
    for (size_t i = table->header_lines; i < table->count; i++) {
        const pc_grid_line *line = &table->lines[i];
        bool starts = i == table->header_lines || line->band != line[-1].band,
             is_numbered = numbers_in(table, line) > 0;
        t.bands += starts;
        t.single_bands += starts && (i + 1 == table->count || line[1].band != line->band);
        t.labelled += has_label(line) / count;
        t.numbered += is_numbered / count;
        t.labelled_and_numbered += (has_label(line) && is_numbered) / count;
        t.full_share += (line->entry_count == table->column_count) / count;
        if (i == table->header_lines) t.first_has_numbers = is_numbered;
        t.last_has_numbers = is_numbered, t.last_has_label = has_label(line);
    }
    return t;
}

static void put_table(const pc_placed_table *table, const table_facts *t, pc_features *out) {
    PUT("columns", table->column_count);
    PUT("ruled_columns", table->ruled_share);
    PUT("bands", t->bands);
    PUT("single_bands", pc_ratio(t->single_bands, t->bands));
    PUT("lines_in_bands", pc_ratio((float)(table->count - table->header_lines), t->bands));
    PUT("loose_share", t->loose_share);
    PUT("least_step", t->least_step);
    PUT("labelled", t->labelled);
    PUT("numbered", t->numbered);
    PUT("labels_with_numbers", pc_ratio(t->labelled_and_numbered, t->labelled));
    PUT("numbers_with_labels", pc_ratio(t->labelled_and_numbered, t->numbered));
    PUT("full_share", t->full_share);
    PUT("first_has_numbers", t->first_has_numbers);
    PUT("last_has_numbers", t->last_has_numbers);
    PUT("last_has_label", t->last_has_label);
    PUT("label_width", table->columns[0].widest / table->lines[table->count - 1].size);
}

/* How many lines away the nearest with a label, and the nearest with numbers, is in the same band. */
static void look_along(const pc_placed_table *table, size_t index, int way, float *label, float *numbers) {
    *label = *numbers = PC_FAR;
    const pc_grid_line *line = &table->lines[index];
    for (int far = 1; far <= FARTHEST && (*label == PC_FAR || *numbers == PC_FAR); far++) {
        size_t other = index + (size_t)(way * far);
        if (other >= table->count || other < table->header_lines || line[way * far].band != line->band) break;
        if (*label == PC_FAR && has_label(&line[way * far])) *label = (float)far;
        if (*numbers == PC_FAR && numbers_in(table, &line[way * far]) > 0) *numbers = (float)far;
    }
}

#define PUT_LINE(name, at)                                                                                             \
    do {                                                                                                               \
        const pc_grid_line *l = (at) < table->count && table->lines[at].band == line->band ? &table->lines[at] : NULL; \
        PUT(name "_filled", l ? (float)l->entry_count / (float)table->column_count : -1);                              \
        PUT(name "_entries", l ? (float)l->entry_count : -1);                                                          \
        PUT(name "_has_label", l ? has_label(l) : -1);                                                                 \
        PUT(name "_numbers", l ? numbers_in(table, l) : -1);                                                           \
        PUT(name "_spans", l ? (float)(l->entries[0].last - l->entries[0].first) : -1);                                \
        PUT(name "_size", l ? l->size / line->size : 1);                                                               \
    } while (0)

/* How an entry stands to the last one above it in its column. */
typedef struct {
    float step, room, indent, bolder, upper_width, column_width, opens, closes, lead, is_number_pair, upper_words;
} pair;

static const pair NO_PAIR = {PC_FAR, PC_FAR, 0, 0, 0, 0, -1, -1, -1, 0, 0};

static pair pair_of(const pc_placed_table *table, const pc_entry *upper, const pc_entry *lower) {
    const pc_grid_phrase *end = &upper->phrases[upper->count - 1], *start = lower->phrases;
    float em = PC_MAX(start->size, 0.01f);
    pair p = NO_PAIR;
    p.step = (start->baseline - end->baseline) / em;
    p.bolder = (float)(lower->main->is_bold - upper->main->is_bold);
    p.is_number_pair = upper->main->kind == PC_TEXT_NUMBER && lower->main->kind == PC_TEXT_NUMBER;
    p.upper_width = (upper->right - upper->left) / em;
    p.column_width = table->columns[lower->first].widest / em;
    p.indent = (lower->left - upper->left) / em;
    p.upper_words = (float)end->words;
    const uint8_t *space = memchr(start->text, ' ', start->length);
    uint32_t first_word = space ? (uint32_t)(space - start->text) : start->length, last_word = end->length;
    while (last_word && end->text[last_word - 1] != ' ') last_word--;
    pc_wording opening = {0}, closing = {0};
    pc_read_wording(&opening, start->text, first_word);
    pc_read_wording(&closing, end->text + last_word, end->length - last_word);
    bool is_short_word = closing.first == PC_SIGN_LOWER && closing.last == PC_SIGN_LOWER && closing.characters < 4;
    p.opens = opening.first, p.lead = opening.lead, p.closes = is_short_word ? (float)PC_SIGN_COMMA : closing.last;
    float word = opening.wide ? em : (start->right - start->left) * pc_ratio((float)first_word, (float)start->length);
    const pc_column_text *column = &table->columns[lower->first];
    p.room = (PC_MAX(column->widest, column->right - column->left) - (upper->right - upper->left) - word) / em - SPACE;
    return p;
}

#define PUT_PAIR(name, p)                                                                                              \
    PUT(name "_step", p.step), PUT(name "_room", p.room), PUT(name "_indent", p.indent),                               \
        PUT(name "_bolder", p.bolder), PUT(name "_upper_width", p.upper_width),                                        \
        PUT(name "_column_width", p.column_width), PUT(name "_opens", p.opens), PUT(name "_closes", p.closes),         \
        PUT(name "_lead", p.lead), PUT(name "_are_numbers", p.is_number_pair),                                         \
        PUT(name "_upper_words", p.upper_words), PUT(name "_step_over_least", p.step - t->least_step)

/* `uppers` has the last entry so far of each column. */
static void put_pairs(const pc_placed_table *table, const table_facts *t, const pc_grid_line *line,
                      const pc_entry **uppers, pc_features *out) {
    pair first = NO_PAIR, widest = NO_PAIR;
    float pairs = 0, close = 0, numbers = 0, wraps = 0, lower_case = 0, roomy = 0, fresh = 0, least = PC_FAR, most = 0;
    for (const pc_entry *entry = line->entries; entry < line->entries + line->entry_count; entry++) {
        const pc_entry *upper = uppers[entry->first];
        if (!upper || upper->phrases->band != line->band) {
            fresh++;
            continue;
        }
        bool is_plain =
            entry != line->entries && upper->main->kind == PC_TEXT_NUMBER && entry->main->kind == PC_TEXT_NUMBER;
        pair p = NO_PAIR;
        if (is_plain)
            p.step = (entry->main->baseline - upper->main->baseline) / line->size, p.is_number_pair = 1;
        else
            p = pair_of(table, upper, entry);
        if (entry == line->entries) first = p;
        if (!is_plain && p.column_width >= widest.column_width) widest = p;
        bool is_close = p.step < t->least_step + LOOSER;
        pairs++, close += is_close, numbers += p.is_number_pair;
        least = PC_MIN(least, p.step), most = PC_MAX(most, p.step);
        lower_case += p.opens == PC_SIGN_LOWER;
        wraps += is_close && !is_plain && p.room < 0 && p.upper_words > 1;
        roomy += !is_plain && p.room > 1;
    }
    PUT_PAIR("first", first);
    PUT_PAIR("widest", widest);
    PUT("fresh_columns", fresh);
    PUT("close_pairs", pc_ratio(close, pairs));
    PUT("number_pairs", numbers);
    PUT("number_pair_share", pc_ratio(numbers, pairs));
    PUT("wrapped_pairs", pc_ratio(wraps, pairs));
    PUT("lower_case_pairs", pc_ratio(lower_case, pairs));
    PUT("roomy_pairs", pc_ratio(roomy, pairs));
    PUT("least_pair_step", least);
    PUT("most_pair_step", most);
}

/* The share of the table's width that is ruled between two lines. An underline is no longer than its text. */
static float ruled_between(const pc_placed_table *table, const pc_grid_line *line) {
    const pc_edges *rules = table->horizontals;
    float top = line[-1].baseline, bottom = line->baseline - 2 * PC_LINE_MIDDLE * line->size, drawn = 0;
    size_t at = rules->count ? pc_bisect(&rules->items->position, rules->count, sizeof *rules->items, top) : 0;
    for (; at < rules->count && rules->items[at].position < bottom; at++) {
        const pc_edge *rule = &rules->items[at];
        if (rule->position > top + 0.2f * line->size)
            drawn += PC_MAX(PC_MIN(rule->end, table->right) - PC_MAX(rule->start, table->left), 0);
    }
    return pc_ratio(drawn, table->right - table->left);
}

static void put_line(const pc_placed_table *table, const table_facts *t, size_t index, size_t band_first,
                     size_t band_end, pc_features *out) {
    const pc_grid_line *line = &table->lines[index];
    const pc_column_text *column = &table->columns[line->entries[0].first];
    float step = step_above(table, index), before = step_above(table, index - 1), after = step_above(table, index + 1);
    PUT("step", step);
    PUT("step_over_least", step - t->least_step);
    PUT("step_over_median", step - t->median_step);
    PUT("step_over_records", t->record_step > 0 ? step - t->record_step : PC_FAR);
    PUT("step_over_before", step - before);
    PUT("step_over_after", step - after);
    PUT("step_before", before);
    PUT("step_after", after);
    PUT("after_over_least", after - t->least_step);
    PUT("ruled", ruled_between(table, line));
    PUT("lines_before", index - band_first);
    PUT("lines_after", band_end - index - 1);
    PUT("follows_header", index == table->header_lines);
    PUT("first_column", line->entries[0].first);
    PUT("first_column_filled", pc_ratio((float)column->entries, (float)(table->count - table->header_lines)));
    PUT("first_is_number", line->entries[0].main->kind == PC_TEXT_NUMBER);
    PUT("first_is_bold", line->entries[0].main->is_bold);
    PUT("first_inset", column->left < column->right ? (line->entries[0].left - column->left) / line->size : 0);
    PUT("has_leader", line->entries[0].phrases[line->entries[0].count - 1].has_leader);
    PUT("above_has_leader", line[-1].entries[0].phrases[line[-1].entries[0].count - 1].has_leader);
    PUT_LINE("own", index);
    PUT_LINE("above", index - 1);
    PUT_LINE("earlier", index - 2);
    PUT_LINE("below", index + 1);
    float label_above, numbers_above, label_below, numbers_below;
    look_along(table, index, -1, &label_above, &numbers_above);
    look_along(table, index, 1, &label_below, &numbers_below);
    PUT("to_label_above", label_above);
    PUT("to_numbers_above", numbers_above);
    PUT("numbers_since_label", label_above - numbers_above);
    PUT("to_label_below", label_below);
    PUT("to_numbers_below", numbers_below);
    PUT("numbers_before_label", label_below - numbers_below);
}

void pc_visit_row_starts(const pc_placed_table *table, const pc_entry **uppers, uint64_t *keys, pc_features *features,
                         pc_row_visitor *visit, void *context) {
    if (table->header_lines >= table->count) return;
    table_facts facts = {0};
    bool is_measured = false;
    for (size_t i = 0; i < table->column_count; i++) uppers[i] = NULL;
    for (size_t first = 0, end; first < table->count; first = end) {
        for (end = first + 1; end < table->count && table->lines[end].band == table->lines[first].band;) end++;
        for (size_t i = first; i < end; i++) {
            const pc_grid_line *line = &table->lines[i];
            if (i > first && i >= table->header_lines) {
                if (!is_measured) facts = measure_table(table, keys), is_measured = true;
                features->count = 0;
                put_table(table, &facts, features);
                put_line(table, &facts, i, first, end, features);
                put_pairs(table, &facts, line, uppers, features);
                visit(context, i, features);
            }
            for (uint32_t j = 0; j < line->entry_count; j++) uppers[line->entries[j].first] = &line->entries[j];
        }
    }
}
