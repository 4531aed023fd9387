/* Finds the strips of white that run down a table's text. */
#include "base/sort.h"
#include "kernel/table_grid.h"

/* True for one phrase that stands between two lines, as a cell does that is centred on them. */
static bool is_beside_line_above(const pc_grid_line *line) {
    static const float INTERLEAVED = 0.8f; /* ems */
    if (line->count > 1 || line[-1].count < 2 || line->baseline - line[-1].baseline > INTERLEAVED * line->size)
        return false;
    for (uint32_t i = 0; i < line[-1].count; i++)
        if (line[-1].phrases[i].left < line->phrases->right && line[-1].phrases[i].right > line->phrases->left)
            return false;
    return true;
}

size_t pc_find_extents(const pc_grid_line *lines, size_t count, const float *ruled, size_t ruled_count,
                       const pc_valley_settings *settings, pc_extent *extents, uint32_t *columns) {
    size_t found = 0;
    for (uint32_t number = 0; number < count; number++) {
        const pc_grid_line *line = &lines[number];
        size_t first = found;
        bool is_beside = number && is_beside_line_above(line);
        for (const pc_grid_phrase *phrase = line->phrases; phrase < line->phrases + line->count; phrase++) {
            float slack = settings->overhang * phrase->size;
            size_t column = pc_bisect(ruled, ruled_count, sizeof *ruled, phrase->left + slack);
            if (column < ruled_count && phrase->right - slack > ruled[column]) continue;
            pc_extent *last = found > first && columns[found - 1] == column ? &extents[found - 1] : NULL;
            bool is_close = last && phrase->left - last->right < settings->narrowest * phrase->size &&
                            !(last->is_number && phrase->kind == PC_TEXT_NUMBER && phrase->left > last->right);
            if (is_close || (last && phrase->joins_previous)) {
                last->right = PC_MAX(last->right, phrase->right);
                if (phrase[-1].kind == PC_TEXT_PREFIX) last->is_number = phrase->kind == PC_TEXT_NUMBER;
                continue;
            }
            if (last) last->is_alone = false;
            columns[found] = (uint32_t)column;
            extents[found++] = (pc_extent){phrase->left, phrase->right, number - is_beside,
                                           phrase->kind == PC_TEXT_NUMBER, !last && !is_beside};
        }
    }
    return found;
}

/* The middle of the part of a valley that no line of one cell reaches into. */
static pc_valley clear_place(float left, float right, const pc_extent *extents, size_t count, float margin) {
    float low = left, high = right;
    for (const pc_extent *e = extents; e < extents + count; e++)
        if (e->is_alone && e->left < left && left < e->right && e->right < right) low = PC_MAX(low, e->right);
    for (const pc_extent *e = extents; e < extents + count; e++)
        if (e->is_alone && low < e->left && e->left < right && right < e->right) high = PC_MIN(high, e->left);
    return (pc_valley){(low + high) / 2, right - left + 2 * margin};
}

/* Numbers are set flush, so half the white is enough to part them. */
static float edge_of(const pc_extent *extent, bool is_start, float margin) {
    margin = extent->is_number ? margin / 2 : margin;
    return is_start ? extent->left - margin : extent->right + margin;
}

size_t pc_find_valleys(const pc_extent *extents, size_t count, uint32_t header_lines, float em,
                       const pc_valley_settings *settings, pc_valley *valleys, uint64_t *keys) {
    enum { MOST_CLEARED = 256 }; /* valleys; each costs a pass over the extents, and no page has room for more */
    float margin = settings->narrowest * em / 2, from = 0, to = 0;
    size_t steps = 0, found = 0;
    for (size_t i = 0; i < count; i++) {
        if (extents[i].is_alone) continue; /* it says nothing about columns */
        keys[steps++] = pc_sort_key(edge_of(&extents[i], false, margin), 2 * i);
        keys[steps++] = pc_sort_key(edge_of(&extents[i], true, margin), 2 * i + 1);
    }
    pc_sort_keys(keys, steps, keys + steps);
    int depth = 0, peak = 0, floor = 0;
    for (size_t i = 0; i + 1 < steps; i++) {
        const pc_extent *own = &extents[(uint32_t)keys[i] / 2], *next = &extents[(uint32_t)keys[i + 1] / 2];
        float x = edge_of(own, keys[i] & 1, margin), next_x = edge_of(next, keys[i + 1] & 1, margin);
        depth += (keys[i] & 1 ? 1 : -1) * (own->line < header_lines ? 1 : 2);
        if (peak && depth > floor && (float)floor <= settings->deepest * (float)PC_MIN(peak, depth)) {
            valleys[found] = clear_place(from, to, extents, found < MOST_CLEARED ? count : 0, margin);
            found++, peak = floor = depth;
        } else if (depth > peak) {
            peak = floor = depth;
        } else if (depth < floor || (depth == floor && next_x - x > to - from)) {
            floor = depth, from = x, to = next_x;
        }
    }
    return found;
}
