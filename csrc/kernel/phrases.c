/* Cuts a segment where its words stand too far apart to share a cell. */
#include <string.h>

#include "base/ascii.h"
#include "kernel/tables.h"

enum { SHORTEST_LEADER = 4 }; /* characters; fewer are an ellipsis, as in "...", "…." and "……" */

static bool is_prefix(uint32_t character) {
    return character == '$' || character == 0xA3 || character == 0xA5 ||
           (character >= 0x20A0 && character < 0x20C0) || /* currencies */
           character == 0xB7 || character == 0x2022 || character == 0x2023 || character == 0x2043 ||
           character == 0x2219 || (character >= 0x25A0 && character <= 0x25FF) || character == 0x27A2 ||
           (character >= 0xF000 && character <= 0xF0FF); /* where symbol fonts keep their bullets */
}

bool pc_starts_with_currency(const uint8_t *text, size_t length) {
    return (length && text[0] == '$') || (length > 1 && text[0] == 0xC2 && (text[1] == 0xA3 || text[1] == 0xA5)) ||
           (length > 2 && text[0] == 0xE2 && text[1] == 0x82 && text[2] >= 0xA0);
}

static bool is_dash(uint32_t character) {
    return character == '-' || (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
}

/* True for a text that starts with so many letters of ASCII that it cannot have more digits: five, or half of it. Most
 * words do, and need no count of their characters. It has no branch on the length, which would be guessed wrong. */
PC_INLINE bool is_plainly_word(const uint8_t *text, size_t length) {
    if (!length) return false;
    size_t last = (length - 1) / 2;
    int are_letters = pc_is_letter(text[0]);
    for (size_t i = 1; i < 5; i++) are_letters &= pc_is_letter(text[PC_MIN(i, last)]);
    return are_letters;
}

static pc_text_kind kind_by_counts(const pc_page_content *content, pc_range text) {
    enum { MOST_LETTERS = 4, ELLIPSIS = 0x2026, FIRST_LETTER = 0xC0, FIRST_SIGN = 0x2000, LAST_SIGN = 0x2BFF };
    const uint8_t *at = content->text + text.start, *end = at + text.length;
    uint32_t count = 0, digits = 0, letters = 0, dots = 0, dashes = 0, closers = 0, character = 0;
    while (at < end && letters <= MOST_LETTERS) {
        character = *at++;
        if (character >= 0xC0) character &= character >= 0xE0 ? 0x0F : 0x1F;
        while (at < end && (*at & 0xC0) == 0x80) character = character << 6 | (*at++ & 0x3F);
        count += character != ' ';
        digits += character - '0' < 10;
        dots += character == '.' || character == ELLIPSIS;
        dashes += is_dash(character);
        closers += character == ')' || character == '%';
        letters += (character | 0x20) - 'a' < 26 ||
                   (character >= FIRST_LETTER && (character < FIRST_SIGN || character > LAST_SIGN));
    }
    if (count == 1 && is_prefix(character)) return PC_TEXT_PREFIX;
    if (dots == count) return PC_TEXT_LEADER;
    if (closers == count && count <= 2) return PC_TEXT_SUFFIX;
    if (character == ',') return PC_TEXT_WORDS; /* a list of numbers, which goes on */
    return letters <= MOST_LETTERS && (digits > letters || dashes == count) ? PC_TEXT_NUMBER : PC_TEXT_WORDS;
}

pc_text_kind pc_kind_of_text(const pc_page_content *content, pc_range text) {
    return is_plainly_word(content->text + text.start, text.length) ? PC_TEXT_WORDS : kind_by_counts(content, text);
}

/* The gap between two words. They come in logical order, so the next may lie on either side. */
static float gap_between(pc_box one, pc_box other) {
    return PC_MAX(other.x0 - one.x1, one.x0 - other.x1);
}

/* The gap between a phrase and the next word, less the words after that one that stand between them. In a line of two
 * directions, the next word to read may be at the far end of its run. */
static float gap_to_run(const pc_phrase *phrase, const pc_piece *word, const pc_piece *end, const pc_matrix *upright) {
    enum { LONGEST_RUN = 32 }; /* words */
    pc_box whole = {phrase->left, 0, phrase->right, 0}, box = pc_turn_box(word->box, upright);
    float gap = gap_between(whole, box), low = PC_MIN(whole.x1, box.x1), high = PC_MAX(whole.x0, box.x0);
    for (int i = 1; i < LONGEST_RUN && word + i < end; i++) {
        box = pc_turn_box(word[i].box, upright);
        if (box.x0 < low || box.x1 > high) break;
        gap = PC_MIN(gap, gap_between(whole, box));
    }
    return PC_MAX(gap, 0);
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

/* The number of digits before the decimal mark of a word such as "-12.5" or "7%"; -1 if it has none. */
static int whole_digits(const uint8_t *text, size_t length) {
    size_t at = *text == '-', first = at, marks = 0;
    while (at < length && pc_is_digit(text[at])) at++;
    for (size_t i = at; i < length; i++) {
        if (!pc_is_digit(text[i]) && !memchr(".,%", text[i], 3)) return -1;
        marks += text[i] == '.';
    }
    return at > first && at < length && marks < 2 && (text[length - 1] == '%' || pc_is_digit(text[length - 1]))
               ? (int)(at - first)
               : -1;
}

/* True if two words with a space between them cannot be one number, as "1 250,50" is, or a number and its error. */
static bool are_two_numbers(const pc_page_content *content, pc_range one, pc_range other) {
    enum { GROUP = 3 };
    const uint8_t *first = content->text + one.start, *second = content->text + other.start;
    uint8_t last = first[one.length - 1];
    if (last == ')') return *first == '(' && *second == '(';
    if (!pc_is_digit(last) && last != '%') return false;
    int digits = whole_digits(second, other.length);
    return (digits >= 0 && (digits != GROUP || *second == '-')) ||
           (whole_digits(first, one.length) >= 0 && pc_is_digit(*second) && digits >= 0);
}

/* Returns the length of the dots at the end of a word, in bytes. */
PC_INLINE uint32_t dots_at_end(const pc_page_content *content, pc_range word) {
    const uint8_t *text = content->text + word.start;
    uint32_t kept = word.length;
    while (kept && (text[kept - 1] == '.' || (kept >= 3 && !memcmp(text + kept - 3, "…", 3))))
        kept -= text[kept - 1] == '.' ? 1 : 3;
    return word.length - kept;
}

/* Returns the number of full stops and ellipses at the end of a word. */
PC_INLINE uint32_t count_last_dots(const pc_page_content *content, pc_range word) {
    const uint8_t *end = content->text + word.start + word.length;
    uint32_t count = 0;
    for (const uint8_t *at = end - dots_at_end(content, word); at < end; at += *at == '.' ? 1 : 3) count++;
    return count;
}

static uint32_t dots_at_start(const pc_page_content *content, pc_range word) {
    uint32_t dots = 0;
    while (dots < word.length && content->text[word.start + dots] == '.') dots++;
    return dots;
}

/* Takes the dots of a leader off the start of a phrase of one word. A figure is about half an em wide. */
static void skip_leader(const pc_page_content *content, float size, pc_phrase *phrase) {
    uint32_t dots = dots_at_start(content, phrase->text);
    if (dots < SHORTEST_LEADER || dots == phrase->text.length) return;
    phrase->text.start += dots, phrase->text.length -= dots;
    phrase->left = PC_MAX(phrase->left, phrase->right - size * (float)phrase->text.length / 2);
    phrase->kind = pc_kind_of_text(content, phrase->text);
}

/* Takes the dots of a leader off the phrase's last word. A dot is about half as wide as a letter. */
static void cut_leader(const pc_page_content *content, const pc_piece *word, pc_box box, pc_phrase *phrase) {
    uint32_t dots = dots_at_end(content, word->text), letters = word->text.length - dots;
    if (!dots || !letters) return;
    phrase->text.length -= dots;
    if (box.x1 == phrase->right) phrase->right -= (box.x1 - box.x0) * (float)dots / (float)(dots + 2 * letters);
}

pc_phrase pc_next_phrase(const pc_page_content *content, const pc_matrix *upright, const pc_phrase_settings *settings,
                         const pc_segment *segment, uint32_t first) {
    const pc_piece *words = content->words + segment->words.start, *last_kept = &words[first];
    pc_box last = pc_turn_box(words[first].box, upright);
    pc_phrase phrase = {last.x0,           last.x1, first, first + 1, pc_kind_of_text(content, words[first].text),
                        words[first].text, false};
    if (phrase.kind != PC_TEXT_LEADER) skip_leader(content, segment->style.size, &phrase);
    pc_text_kind last_kind = phrase.kind;
    bool is_typed = content->fonts[segment->style.font].fixed_pitch;
    float between_words = is_typed ? settings->between_typed_words : settings->between_words;
    uint32_t dots = count_last_dots(content, phrase.text);
    for (; phrase.end < segment->words.length; phrase.end++) {
        const pc_piece *word = &words[phrase.end];
        pc_box box = pc_turn_box(word->box, upright);
        const uint8_t *text = content->text + word->text.start;
        bool is_word = is_plainly_word(text, word->text.length);
        pc_text_kind kind = is_word ? PC_TEXT_WORDS : kind_by_counts(content, word->text);
        float widest = last_kind == PC_TEXT_NUMBER && (kind == PC_TEXT_NUMBER || kind == PC_TEXT_PREFIX)
                           ? settings->between_numbers
                           : between_words;
        bool is_far = last_kind != PC_TEXT_PREFIX && gap_between(last, box) > widest * segment->style.size &&
                      gap_to_run(&phrase, word, words + segment->words.length, upright) > widest * segment->style.size;
        is_far |= kind == PC_TEXT_PREFIX && last_kind != PC_TEXT_WORDS && /* the sign of the next number */
                  pc_starts_with_currency(content->text + phrase.text.start, phrase.text.length);
        is_far |= kind == PC_TEXT_NUMBER && last_kind == kind && phrase.kind != PC_TEXT_WORDS && box.x0 > last.x1 &&
                  are_two_numbers(content, word[-1].text, word->text);
        is_far |= kind != PC_TEXT_LEADER && dots_at_start(content, word->text) >= SHORTEST_LEADER;
        is_far |= kind == PC_TEXT_SUFFIX && phrase.kind != PC_TEXT_WORDS && *text == ')';
        bool is_joined = kind == PC_TEXT_LEADER && widest >= 0; /* a negative gap asks for single words */
        if (is_joined) {
            dots += count_last_dots(content, word->text);
        } else {
            if (is_far || widest < 0 || dots >= SHORTEST_LEADER) break;
            dots = count_last_dots(content, word->text);
            phrase.left = PC_MIN(phrase.left, box.x0);
            phrase.right = PC_MAX(phrase.right, box.x1);
            phrase.text.length = word->text.start + word->text.length - phrase.text.start;
            last_kept = word;
        }
        last = box;
        last_kind = kind;
    }
    pc_range whole = {phrase.text.start,
                      words[phrase.end - 1].text.start + words[phrase.end - 1].text.length - phrase.text.start};
    phrase.has_leader = dots >= SHORTEST_LEADER;
    if (!phrase.has_leader)
        phrase.text = whole;
    else if (phrase.kind != PC_TEXT_LEADER || last_kept != &words[first])
        cut_leader(content, last_kept, pc_turn_box(last_kept->box, upright), &phrase);
    if (phrase.end > first + 1 || phrase.has_leader) phrase.kind = pc_kind_of_text(content, phrase.text);
    return phrase;
}
