/* Cuts a segment where its words stand too far apart to share a cell. */
#include "kernel/tables.h"

static bool is_prefix(uint32_t character) {
    return character == '$' || character == 0xA3 || character == 0xA5 || character == 0x20AC || /* currencies */
           character == 0xB7 || character == 0x2022 || character == 0x2023 || character == 0x2043 ||
           character == 0x2219 || (character >= 0x25A0 && character <= 0x25FF) || character == 0x27A2 ||
           (character >= 0xF000 && character <= 0xF0FF); /* where symbol fonts keep their bullets */
}

static bool is_dash(uint32_t character) {
    return character == '-' || (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
}

pc_text_kind pc_kind_of_text(const pc_page_content *content, pc_range text) {
    enum { MOST_LETTERS = 4, ELLIPSIS = 0x2026, FIRST_LETTER = 0xC0, FIRST_SIGN = 0x2000, LAST_SIGN = 0x2BFF };
    const uint8_t *at = content->text + text.start, *end = at + text.length;
    uint32_t count = 0, digits = 0, letters = 0, dots = 0, dashes = 0, character = 0;
    while (at < end && letters <= MOST_LETTERS) {
        character = *at++;
        if (character >= 0xC0) character &= character >= 0xE0 ? 0x0F : 0x1F;
        while (at < end && (*at & 0xC0) == 0x80) character = character << 6 | (*at++ & 0x3F);
        count += character != ' ';
        digits += character - '0' < 10;
        dots += character == '.' || character == ELLIPSIS;
        dashes += is_dash(character);
        letters += (character | 0x20) - 'a' < 26 ||
                   (character >= FIRST_LETTER && (character < FIRST_SIGN || character > LAST_SIGN));
    }
    if (count == 1 && is_prefix(character)) return PC_TEXT_PREFIX;
    if (dots == count) return PC_TEXT_LEADER;
    if (character == ',') return PC_TEXT_WORDS; /* a list of numbers, which goes on */
    return letters <= MOST_LETTERS && (digits > letters || dashes == count) ? PC_TEXT_NUMBER : PC_TEXT_WORDS;
}

/* The gap between two words. They come in logical order, so the next may lie on either side. */
static float gap_between(pc_box one, pc_box other) {
    return PC_MAX(other.x0 - one.x1, one.x0 - other.x1);
}

float pc_usual_space(const pc_page_content *content, const pc_matrix *upright, const int32_t *ids, size_t count) {
    enum { STEPS = 50, FEWEST_WORDS = 3, FEWEST_GAPS = 5 };
    size_t counts[STEPS] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &content->segments[ids[i]];
        if (segment->words.length < FEWEST_WORDS || pc_kind_of_text(content, segment->text) != PC_TEXT_WORDS) continue;
        const pc_piece *words = content->words + segment->words.start;
        for (uint32_t j = 1; j < segment->words.length; j++) {
            float gap = gap_between(pc_turn_box(words[j - 1].box, upright), pc_turn_box(words[j].box, upright));
            float ems = gap / segment->style.size;
            if (ems > 0 && ems * STEPS < STEPS) counts[(size_t)(ems * STEPS)]++, total++;
        }
    }
    size_t step = 0;
    for (size_t seen = counts[0]; 2 * seen < total;) seen += counts[++step];
    return total < FEWEST_GAPS ? 0 : ((float)step + 0.5f) / STEPS;
}

pc_phrase pc_next_phrase(const pc_page_content *content, const pc_matrix *upright, const pc_phrase_settings *settings,
                         const pc_segment *segment, uint32_t first) {
    enum { SHORTEST_LEADER = 4 }; /* bytes; fewer dots are an ellipsis */
    const pc_piece *words = content->words + segment->words.start;
    pc_box last = pc_turn_box(words[first].box, upright);
    pc_phrase phrase = {last.x0, last.x1, first, first + 1, pc_kind_of_text(content, words[first].text)};
    pc_text_kind last_kind = phrase.kind;
    pc_range text = words[first].text;
    bool is_typed = content->fonts[segment->style.font].fixed_pitch;
    float between_words = is_typed ? settings->between_typed_words : settings->between_words;
    for (uint32_t dots = last_kind == PC_TEXT_LEADER ? text.length : 0; phrase.end < segment->words.length;
         phrase.end++) {
        const pc_piece *word = &words[phrase.end];
        pc_box box = pc_turn_box(word->box, upright);
        pc_text_kind kind = pc_kind_of_text(content, word->text);
        if (kind == PC_TEXT_LEADER) {
            dots += word->text.length;
        } else {
            float widest = kind == PC_TEXT_NUMBER && last_kind == kind ? settings->between_numbers : between_words;
            bool is_far = last_kind != PC_TEXT_PREFIX && gap_between(last, box) > widest * segment->style.size;
            if (is_far || dots >= SHORTEST_LEADER) break;
            dots = 0;
            phrase.left = PC_MIN(phrase.left, box.x0);
            phrase.right = PC_MAX(phrase.right, box.x1);
            text.length = word->text.start + word->text.length - text.start;
        }
        last = box;
        last_kind = kind;
    }
    if (phrase.end > first + 1) phrase.kind = pc_kind_of_text(content, text);
    return phrase;
}
