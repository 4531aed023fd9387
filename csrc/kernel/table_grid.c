/* Sorts a table's phrases into lines, and assigns them to columns. */
#include "kernel/table_grid.h"

#include <math.h>

#include "base/sort.h"

/* In ems. */
static const float FARTHEST_NUMBER = 12, FARTHEST_ITEM = 3.5f, FARTHEST_SUFFIX = 1.5f, SHORTEST_LEADER = 2;

static void sort_by(pc_grid_phrase *phrases, size_t count, pc_grid_phrase *spare, uint64_t *keys) {
    pc_sort_keys(keys, count, keys + count);
    size_t sorted = 0;
    while (sorted < count && (uint32_t)keys[sorted] == sorted) sorted++;
    if (sorted == count) return;
    for (size_t i = sorted; i < count; i++) spare[i] = phrases[(uint32_t)keys[i]];
    memcpy(phrases + sorted, spare + sorted, (count - sorted) * sizeof *phrases);
}

/* Each phrase is compared with the largest so far, so that a superscript does not set the baseline. */
static bool is_on_line(const pc_grid_phrase *phrase, const pc_grid_line *line, float shift) {
    float distance = fabsf(phrase->baseline - line->baseline);
    return phrase->band == line->band && (distance == 0 || (distance <= shift * PC_MAX(line->size, phrase->size) &&
                                                            distance < PC_MIN(line->size, phrase->size)));
}

size_t pc_sort_into_lines(pc_grid_phrase *phrases, size_t count, float shift, pc_grid_line *lines,
                          pc_grid_phrase *spare, uint64_t *keys) {
    for (size_t i = 0; i < count; i++) keys[i] = pc_sort_key(phrases[i].baseline, i);
    sort_by(phrases, count, spare, keys);
    for (size_t i = 0; i < count; i++) keys[i] = (uint64_t)phrases[i].band << 32 | i;
    sort_by(phrases, count, spare, keys);
    size_t found = 0;
    for (size_t first = 0; first < count; first += lines[found++].count) {
        pc_grid_phrase *own = phrases + first;
        pc_grid_line *line = &lines[found];
        *line =
            (pc_grid_line){.phrases = own, .count = 1, .band = own->band, .baseline = own->baseline, .size = own->size};
        for (; first + line->count < count && is_on_line(&own[line->count], line, shift); line->count++)
            if (own[line->count].size > line->size)
                line->baseline = own[line->count].baseline, line->size = own[line->count].size;
        for (size_t i = 0; i < line->count; i++) keys[i] = pc_sort_key(own[i].left, i);
        sort_by(own, line->count, spare, keys);
    }
    return found;
}

static bool is_currency(const pc_grid_phrase *phrase) {
    return phrase->kind == PC_TEXT_PREFIX && pc_starts_with_currency(phrase->text, phrase->length);
}

void pc_join_values(pc_grid_line *line) {
    pc_grid_phrase *phrases = line->phrases;
    uint32_t kept = 0, marks = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        bool is_leader =
            phrases[i].kind == PC_TEXT_LEADER && phrases[i].has_leader && kept &&
            phrases[kept - 1].kind != PC_TEXT_NUMBER &&
            (phrases[i].words > 1 || phrases[i].right - phrases[i].left > SHORTEST_LEADER * phrases[i].size);
        if (!is_leader) phrases[kept++] = phrases[i];
        marks += phrases[i].kind == PC_TEXT_PREFIX;
    }
    line->count = kept;
    bool signs_follow = kept > 1 && is_currency(&phrases[kept - 1]) && phrases[kept - 2].kind == PC_TEXT_NUMBER;
    for (pc_grid_phrase *phrase = phrases + 1, *before = phrases; phrase < phrases + kept; before = phrase++) {
        float gap = (phrase->left - before->right) / line->size;
        if (phrase->kind == PC_TEXT_SUFFIX || (signs_follow && is_currency(phrase)))
            phrase->joins_previous = before->kind == PC_TEXT_NUMBER && gap < FARTHEST_SUFFIX;
        else if (is_currency(before))
            phrase->joins_previous = !before->joins_previous && phrase->kind == PC_TEXT_NUMBER && gap < FARTHEST_NUMBER;
        else if (before->kind == PC_TEXT_PREFIX) /* many marks in a line are ticks, each in its column */
            phrase->joins_previous = phrase->kind != PC_TEXT_PREFIX && gap < FARTHEST_ITEM && 2 * marks <= kept + 1;
    }
}

/* The next two compare in single precision, in which a phrase has its edges. */
static size_t column_at(const pc_border *borders, size_t count, float x) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (x < (float)borders[middle].position)
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool is_drawn_at(const pc_border *border, float y) {
    size_t passed = pc_count_up_to(border->ends, border->count, y);
    while (passed < border->count && (float)border->ends[passed] <= y) passed++;
    return passed % 2;
}

/* A phrase spans the borders that it crosses, unless they are drawn there. */
static void find_columns(pc_entry *entry, const pc_border *borders, size_t count, float overhang) {
    const pc_grid_phrase *phrase = entry->main;
    float slack = PC_MIN(overhang * phrase->size, (phrase->right - phrase->left) / 2);
    size_t first = column_at(borders, count, phrase->left + slack),
           last = column_at(borders, count, phrase->right - slack);
    if (last != first &&
        (last < first || is_drawn_at(&borders[first], phrase->baseline - PC_LINE_MIDDLE * phrase->size)))
        first = last = column_at(borders, count, (phrase->left + phrase->right) / 2);
    entry->first = (uint32_t)first, entry->last = (uint32_t)last;
}

/* Takes a phrase and those that join it. A bullet stays behind a drawn border, where it is a tick. */
static pc_entry next_value(const pc_grid_line *line, uint32_t first, const pc_border *borders, size_t count) {
    const pc_grid_phrase *phrase = &line->phrases[first];
    pc_entry entry = {phrase, phrase, 1, 0, 0, phrase->left, phrase->right};
    for (; first + entry.count < line->count && phrase[entry.count].joins_previous; entry.count++) {
        const pc_grid_phrase *next = &phrase[entry.count];
        if (entry.main->kind == PC_TEXT_PREFIX) {
            size_t column = column_at(borders, count, (phrase->left + phrase->right) / 2);
            if (!is_currency(phrase) && column != column_at(borders, count, next->left) && column < count &&
                is_drawn_at(&borders[column], line->baseline - PC_LINE_MIDDLE * line->size))
                break;
            entry.main = next;
        }
        entry.right = PC_MAX(entry.right, next->right);
    }
    return entry;
}

static void place_line(pc_grid_line *line, const pc_border *borders, size_t count, float overhang,
                       pc_column_text *columns) {
    pc_entry *last = NULL;
    for (uint32_t first = 0; first < line->count;) {
        pc_entry entry = next_value(line, first, borders, count);
        first += entry.count;
        find_columns(&entry, borders, count, overhang);
        for (const pc_grid_phrase *sign = entry.phrases; entry.count > 1 && sign < entry.phrases + entry.count;
             sign++) {
            size_t own = column_at(borders, count, (sign->left + sign->right) / 2);
            columns[own].signs_moved += own < entry.first || own > entry.last;
        }
        if (last && entry.first <= last->last && last->last < entry.last && entry.left - last->right > line->size)
            entry.first = last->last + 1; /* it only reaches back into its neighbour's column */
        if (last && entry.first <= last->last) {
            last->last = PC_MAX(last->last, entry.last);
            last->right = PC_MAX(last->right, entry.right);
            last->count += entry.count;
        } else {
            *(last = &line->entries[line->entry_count++]) = entry;
        }
    }
}

void pc_place_lines(pc_grid_line *lines, size_t count, size_t header_lines, const pc_border *borders,
                    size_t border_count, float overhang, pc_entry *entries, pc_column_text *columns) {
    for (size_t i = 0; i <= border_count; i++) columns[i] = (pc_column_text){.left = INFINITY, .right = -INFINITY};
    for (size_t i = 0; i < count; entries += lines[i++].entry_count) {
        lines[i].entries = entries;
        place_line(&lines[i], borders, border_count, overhang, columns);
        for (const pc_entry *entry = entries; i >= header_lines && entry < entries + lines[i].entry_count; entry++) {
            pc_column_text *column = &columns[entry->first];
            column->entries++;
            column->numbers += entry->main->kind == PC_TEXT_NUMBER;
            if (entry->last != entry->first) continue;
            column->left = PC_MIN(column->left, entry->left), column->right = PC_MAX(column->right, entry->right);
            column->widest = PC_MAX(column->widest, entry->right - entry->left);
        }
    }
}
