#include "kernel/table_lines.h"

#include "base/sort.h"

static const float TOUCHING = 0.25f; /* ems; less white parts no cells */

static bool is_typed_rule(const pc_page_content *content, const pc_line_cell *cells, size_t count) {
    enum { SHORTEST = 4 }; /* characters; fewer dashes stand for a value that is missing */
    size_t longest = 0;
    for (const pc_line_cell *cell = cells; cell < cells + count; cell++) {
        const uint8_t *at = content->text + cell->text.start, *end = at + cell->text.length;
        size_t strokes = 0;
        for (; at < end; strokes++) {
            bool is_wide = end - at >= 3 && at[0] == 0xE2 &&
                           (at[1] == 0x94 || at[1] == 0x95 || (at[1] == 0x80 && (at[2] == 0x93 || at[2] == 0x94)));
            if (!is_wide && !memchr("-=_+| ", *at, 6)) return false;
            at += is_wide ? 3 : 1;
        }
        longest = PC_MAX(longest, strokes);
    }
    return longest >= SHORTEST;
}

static size_t add_phrases(const pc_page_content *content, const pc_matrix *upright, const pc_phrase_settings *gaps,
                          const pc_segment *segment, pc_line_cell *cells) {
    const pc_piece *words = content->words + segment->words.start;
    size_t count = 0;
    for (pc_phrase phrase = {0}; phrase.end < segment->words.length;) {
        phrase = pc_next_phrase(content, upright, gaps, segment, phrase.end);
        bool is_numbered = phrase.end - phrase.first > 1 && phrase.kind == PC_TEXT_WORDS &&
                           pc_kind_of_text(content, words[phrase.first].text) == PC_TEXT_NUMBER;
        cells[count++] =
            (pc_line_cell){.left = phrase.left,
                           .hang = is_numbered ? pc_turn_box(words[phrase.first + 1].box, upright).x0 : phrase.left,
                           .right = phrase.right,
                           .text = phrase.text,
                           .segment = segment,
                           .style = &words[phrase.first].style,
                           .words = phrase.end - phrase.first,
                           .kind = phrase.kind,
                           .has_leader = phrase.has_leader};
    }
    return count;
}

/* Writes the phrases to `cells` from the left, joining those that belong together. */
static uint32_t join_phrases(const pc_line_cell *phrases, size_t count, float size, pc_line_cell *cells,
                             uint64_t *keys) {
    for (size_t i = 0; i < count; i++) keys[i] = pc_sort_key(phrases[i].left, i);
    pc_sort_keys(keys, count, keys + count);
    uint32_t made = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_line_cell *phrase = &phrases[(uint32_t)keys[i]];
        pc_line_cell *last = made ? &cells[made - 1] : NULL;
        if (last && phrase->kind == PC_TEXT_LEADER) {
            last->has_leader = true;
        } else if (last && last->kind == PC_TEXT_PREFIX && phrase->kind != PC_TEXT_PREFIX) {
            float left = last->left;
            *last = *phrase;
            last->left = left, last->has_prefix = true;
        } else if (last && (phrase->kind == PC_TEXT_SUFFIX || phrase->left - last->right < TOUCHING * size)) {
            last->right = PC_MAX(last->right, phrase->right);
            last->words += phrase->words;
        } else {
            cells[made++] = *phrase;
        }
    }
    return made;
}

void pc_find_cell_lines(const pc_page_content *content, const pc_matrix *upright, const pc_cell_line_settings *settings,
                        const int32_t *ids, size_t count, pc_cell_lines *found, pc_line_cell *cells,
                        pc_line_cell *spare, uint64_t *keys) {
    const pc_segment *segments = content->segments;
    for (size_t i = 0; i < count; i++) keys[i] = pc_sort_key(segments[ids[i]].baseline, (size_t)ids[i]);
    pc_sort_keys(keys, count, keys + count);
    found->count = found->typed_rules.count = 0;
    for (size_t first = 0, end; first < count; first = end) {
        const pc_segment *main = &segments[(uint32_t)keys[first]];
        size_t phrases = 0;
        for (end = first; end < count; end++) {
            const pc_segment *segment = &segments[(uint32_t)keys[end]];
            float size = PC_MAX(segment->style.size, main->style.size);
            if (end > first && !(segment->baseline - main->baseline <= settings->line_shift * size)) break;
            if (segment->style.size > main->style.size) main = segment;
            phrases += add_phrases(content, upright, &settings->gaps, segment, spare + phrases);
        }
        float size = PC_MAX(main->style.size, 0.01f);
        uint32_t made = join_phrases(spare, phrases, size, cells, keys + count);
        if (!made) continue;
        pc_cell_line line = {cells[0].left, cells[made - 1].right, main->baseline, size, cells, made};
        if (is_typed_rule(content, cells, made)) {
            found->typed_rules.items[found->typed_rules.count++] =
                (pc_edge){line.baseline - 0.3f * size, line.left, line.right, 0, 0};
        } else {
            found->lines[found->count++] = line;
            cells += made;
        }
    }
}
