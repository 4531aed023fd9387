/* Finds the runs of a line that read against it, and puts the line in reading order. */
#include "text/bidi.h"

enum { WORK_PER_GLYPH = 96 }; /* the deepest brackets have it looked at 63 times */
enum { MOST_SIGNS = 4 };      /* at one end of a word or number; more are a leader */
enum { DEGREE = 0xB0, ARABIC_PERCENT = 0x66A };

/* A stretch that reads from right to left, while its left-to-right runs are found from the left. */
typedef struct {
    const pc_bidi_text *text;
    pc_drawing_habits habits;
    bool has_arabic;      /* letters */
    uint32_t start, last; /* the first and last glyph of the open run; `last` is PC_NO_GLYPH if there is none */
    bool is_latin;        /* a number that joined the open run would count as Latin (W7) */
    bool has_letter;      /* the open run */
} run_finder;

static void reverse(const pc_bidi_text *text, uint32_t first, uint32_t end) {
    for (; first + 1 < end; first++, end--) {
        pc_glyph glyph = text->glyphs[first];
        pc_bidi_place place = text->places[first];
        text->glyphs[first] = text->glyphs[end - 1], text->glyphs[end - 1] = glyph;
        text->places[first] = text->places[end - 1], text->places[end - 1] = place;
    }
}

static bool is_mark(const pc_glyph *glyph) {
    return pc_class_of(pc_character(glyph)) == PC_CLASS_MARK;
}

/* Moves marks in front of their right-to-left letter, so that reversing the line puts them after it. Most writers draw
 * them in that order already; others draw a mark over the letter before it. */
static void put_marks_first(const pc_bidi_text *line) {
    const pc_glyph *glyphs = line->glyphs;
    for (uint32_t letter = 0, end; letter < line->end; letter = end) {
        const pc_glyph *base = &glyphs[letter];
        float reach = base->right - (base->right - base->left) / 4;
        bool takes_marks = pc_class_of(pc_character(base)) == PC_CLASS_RIGHT_TO_LEFT;
        for (end = letter + 1; takes_marks && end < line->end && is_mark(&glyphs[end]); end++)
            if ((glyphs[end].left + glyphs[end].right) / 2 >= reach || glyphs[end].text & PC_GLYPH_RIGHT_TO_LEFT) break;
        reverse(line, letter, end);
    }
}

static void classify(const pc_bidi_text *line) {
    for (uint32_t i = 0; i < line->end; i++) {
        const pc_glyph *glyph = &line->glyphs[i];
        uint8_t type = pc_bidi_type_of(pc_character(glyph));
        if (type == PC_BIDI_NEUTRAL && i && is_mark(glyph)) type = line->places[i - 1].type; /* W1 */
        if (glyph->text & PC_GLYPH_RIGHT_TO_LEFT && !pc_is_leftward(type)) type = PC_BIDI_HEBREW;
        line->places[i] = (pc_bidi_place){.partner = PC_NO_GLYPH, .type = type};
    }
}

static void look_right(const pc_bidi_text *text) {
    uint8_t letter = PC_BIDI_NEUTRAL;
    for (uint32_t i = text->end; i-- > text->first;) {
        text->places[i].on_right = letter;
        if (pc_is_bidi_letter(text->places[i].type)) letter = text->places[i].type;
    }
}

/* A bit for each type between a bracket and its partner on the right. */
static uint32_t types_enclosed(const pc_bidi_text *text, uint32_t bracket) {
    uint32_t types = 0;
    for (uint32_t i = bracket + 1; i < text->places[bracket].partner; i++) types |= 1u << text->places[i].type;
    return types;
}

enum {
    LEFTWARD_TYPES = 1 << PC_BIDI_HEBREW | 1 << PC_BIDI_ARABIC | 1 << PC_BIDI_ARABIC_DIGIT,
    RIGHTWARD_TYPES = 1 << PC_BIDI_LATIN | 1 << PC_BIDI_DIGIT
};

static bool opens_pair(const pc_bidi_text *text, uint32_t index) {
    return text->places[index].partner > index && text->places[index].partner < text->end;
}

/* ---- Left-to-right runs in right-to-left text ---- */

static pc_link link_to(const run_finder *f, uint32_t index) {
    return pc_link_between(f->text, f->habits, f->last, index);
}

static bool has_space_before(const run_finder *f, uint32_t index) {
    for (uint32_t i = f->last + 1; i < index; i++)
        if (pc_bidi_character(f->text, i) == ' ') return true;
    return false;
}

static bool is_percent(uint32_t character) {
    return character == '%' || character == ARABIC_PERCENT;
}

/* True if the digit is Arabic, or counts as such because it comes after an Arabic letter (W2). That letter may be on
 * the line above, for a writer that orders whole paragraphs; it then draws the `sign` beside the digit apart. */
static bool counts_as_arabic(const run_finder *f, uint32_t digit, uint32_t sign) {
    const pc_bidi_place *place = &f->text->places[digit];
    if (place->type == PC_BIDI_ARABIC_DIGIT) return true;
    if (place->on_right != PC_BIDI_NEUTRAL) return !f->is_latin && place->on_right == PC_BIDI_ARABIC;
    return !f->is_latin && f->has_arabic && f->habits.object_per_run && pc_drawn_apart(f->text, digit, sign);
}

/* True if the open run is a unit of measure, which is typed after its number. */
static bool is_unit(const run_finder *f) {
    enum { LONGEST = 3 };
    static const char CAPITALISED[] = " KB MB GB TB Hz kHz MHz GHz kW MW GW kWh MWh GWh kV mA mAh mL dB ";
    char word[LONGEST + 3] = " ";
    uint32_t length = f->last + 1 - f->start, small = 0;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t character = pc_bidi_character(f->text, f->start + i);
        if (i == LONGEST || character > 'z' || character < 'A') return false;
        small += character >= 'a';
        word[i + 1] = (char)character;
    }
    word[length + 1] = ' ';
    return small == length || strstr(CAPITALISED, word);
}

/* True if a number was typed after the Latin on its left (W7, N1). Typed before it, it would stand in the same place.
 */
static bool number_follows_latin(const run_finder *f, uint32_t digit) {
    pc_link link = link_to(f, digit);
    if (link == PC_LINK_JOINED || link == PC_LINK_CUT) return link == PC_LINK_JOINED;
    if (f->text->places[digit].type == PC_BIDI_ARABIC_DIGIT) return false;
    if (f->text->places[digit].on_right == PC_BIDI_LATIN) return true;
    uint32_t sign = pc_bidi_character(f->text, digit - 1);
    if (is_percent(sign) || sign == DEGREE) return false; /* they are typed after their number */
    if (!has_space_before(f, digit)) return true;
    return link != PC_LINK_PARTED && !is_unit(f) && !pc_ends_clause(sign);
}

/* True if the signs between two numbers make them one (W4, W5). */
static bool continues_number(const run_finder *f, uint32_t digit) {
    const pc_bidi_place *places = f->text->places;
    pc_link link = link_to(f, digit);
    if (link == PC_LINK_JOINED) return true;
    bool is_arabic = counts_as_arabic(f, digit, digit - 1), is_single = digit == f->last + 2;
    if (is_arabic != counts_as_arabic(f, f->last, f->last + 1)) return false;
    if (is_single && places[digit - 1].type == PC_BIDI_SEPARATOR) return true;
    if (is_arabic || link == PC_LINK_CUT) return false;
    if (is_single && places[digit - 1].type == PC_BIDI_SIGN) return true;
    uint32_t end = f->last + 1;
    while (end < digit && places[end].type == PC_BIDI_TERMINATOR) end++;
    return end == digit;
}

static bool joins_run(const run_finder *f, uint32_t index) {
    const pc_bidi_place *places = f->text->places;
    if (index == f->last + 1) return true;
    if (places[index].type != PC_BIDI_LATIN)
        return f->is_latin ? number_follows_latin(f, index) : continues_number(f, index);
    pc_link link = link_to(f, index);
    if (link == PC_LINK_CUT) return !f->habits.keeps_words && places[f->last].type == PC_BIDI_LATIN;
    return link == PC_LINK_JOINED || places[f->last].type != PC_BIDI_ARABIC_DIGIT;
}

/* True if a pair of brackets belongs to the Latin on its left (N0). */
static bool brackets_join_run(const run_finder *f, uint32_t bracket) {
    uint32_t types = types_enclosed(f->text, bracket), inside = bracket;
    if (f->last == PC_NO_GLYPH || !(types & (RIGHTWARD_TYPES | 1 << PC_BIDI_ARABIC_DIGIT))) return false;
    if (types & (1 << PC_BIDI_HEBREW | 1 << PC_BIDI_ARABIC)) return false;
    while (!pc_is_alphanumeric(f->text->places[inside].type)) inside++;
    pc_link link = link_to(f, inside);
    if (link != PC_LINK_UNKNOWN) return link == PC_LINK_JOINED;
    uint32_t character = pc_bidi_character(f->text, bracket);
    bool is_mirrored = character == ']' || character == '}'; /* a parenthesis is not sure: see pc_mend_latin_pair */
    return f->has_letter && f->is_latin && !is_mirrored && !(types & LEFTWARD_TYPES);
}

/* True if `sign`, which touches a run at the glyph `edge` or touches another such sign, is part of that run. */
static bool sign_joins_run(const run_finder *f, uint32_t sign, uint32_t edge) {
    const pc_bidi_text *text = f->text;
    uint32_t character = pc_bidi_character(text, sign);
    uint32_t left = PC_MIN(sign, edge), right = PC_MAX(sign, edge);
    if (character == ' ' || right - left > MOST_SIGNS || text->places[sign].partner != PC_NO_GLYPH ||
        pc_is_alphanumeric(text->places[sign].type))
        return false;
    pc_link link = pc_link_between(text, f->habits, left, right);
    if (link == PC_LINK_JOINED || link == PC_LINK_CUT) return link == PC_LINK_JOINED;
    for (uint32_t i = left; i <= right; i++)
        if (text->places[i].type != (i == edge ? PC_BIDI_DIGIT : PC_BIDI_TERMINATOR)) return false;
    /* What came before the line is unknown, and a percent sign is typed after its number. */
    if (text->places[edge].on_right == PC_BIDI_NEUTRAL && is_percent(character)) return sign > edge;
    return !counts_as_arabic(f, edge, sign); /* W5 */
}

static void end_run(run_finder *f) {
    if (f->last != PC_NO_GLYPH)
        for (uint32_t i = f->last + 1; sign_joins_run(f, i, f->last); i++) f->text->places[i].is_rightward = true;
    f->last = PC_NO_GLYPH;
    f->is_latin = f->has_letter = false;
}

static void start_run(run_finder *f, uint32_t index) {
    end_run(f);
    f->start = index;
    for (uint32_t i = index - 1; sign_joins_run(f, i, index); i--) f->text->places[i].is_rightward = true;
}

static void extend_run(run_finder *f, uint32_t index) {
    for (uint32_t i = f->last == PC_NO_GLYPH ? index : f->last; i <= index; i++) f->text->places[i].is_rightward = true;
    f->last = index;
}

static void find_runs(run_finder *f) {
    const pc_bidi_text *text = f->text;
    for (uint32_t i = text->first; i < text->end; i++) {
        const pc_bidi_place *place = &text->places[i];
        if (opens_pair(text, i) && brackets_join_run(f, i)) {
            extend_run(f, i = place->partner);
        } else if (pc_is_leftward(place->type) || place->partner != PC_NO_GLYPH) {
            end_run(f);
        } else if (pc_is_alphanumeric(place->type)) {
            if (f->last == PC_NO_GLYPH || !joins_run(f, i)) start_run(f, i);
            extend_run(f, i);
            f->has_letter |= place->type == PC_BIDI_LATIN;
            f->is_latin = place->type == PC_BIDI_LATIN ||
                          (place->type == PC_BIDI_DIGIT && (f->is_latin || place->on_right == PC_BIDI_LATIN));
        }
    }
    end_run(f);
}

/* Reverses a stretch that reads leftwards, but for the numbers and Latin text in it (L2). */
static void turn_around(const pc_bidi_text *text) {
    run_finder finder = {text, pc_habits_of(text), .last = PC_NO_GLYPH};
    for (uint32_t i = text->first; i < text->end; i++) finder.has_arabic |= text->places[i].type == PC_BIDI_ARABIC;
    look_right(text);
    find_runs(&finder);
    pc_mend_brackets(text);
    for (uint32_t first = text->first, end; first < text->end; first = end + 1) {
        for (end = first; end < text->end && text->places[end].is_rightward;) end++;
        reverse(text, first, end);
    }
    reverse(text, text->first, text->end);
}

/* ---- Right-to-left stretches in left-to-right text ---- */

/* Gives each pair of brackets the type that N0 gave it: Latin, unless it both holds and follows right-to-left text. */
static void resolve_brackets(const pc_bidi_text *line) {
    pc_bidi_place *places = line->places;
    pc_drawing_habits habits = pc_habits_of(line);
    habits.in_reading_order = false;
    for (uint32_t i = 0, letter = PC_NO_GLYPH; i < line->end; i++) {
        if (opens_pair(line, i)) {
            uint32_t types = types_enclosed(line, i), partner = places[i].partner;
            bool has_latin_on_left = letter != PC_NO_GLYPH && places[letter].type == PC_BIDI_LATIN;
            bool is_leftward = !(types & 1 << PC_BIDI_LATIN) && pc_is_leftward(places[partner].on_right);
            if (is_leftward && (letter == PC_NO_GLYPH || has_latin_on_left)) {
                bool is_sequel = pc_bidi_character(line, partner + 1) == ' ' && partner + 2 < line->end &&
                                 pc_drawn_as_sequel(line, partner - 1, partner + 2);
                bool is_joined =
                    has_latin_on_left && i - letter <= 2 && pc_link_between(line, habits, letter, i) == PC_LINK_JOINED;
                is_leftward = !is_joined && (types & LEFTWARD_TYPES || is_sequel);
            }
            places[i].type = places[partner].type = is_leftward ? PC_BIDI_HEBREW : PC_BIDI_LATIN;
            if (!is_leftward) pc_mend_latin_pair(line, i);
        }
        if (pc_is_bidi_letter(places[i].type)) letter = i;
    }
}

/* Moves the start of a stretch left, over the numbers that were typed after it. Typed before it, they would stand in
 * the same place. `limit` is just after the Latin on their left. */
static uint32_t take_numbers(const pc_bidi_text *line, uint32_t first, uint32_t limit) {
    for (;;) {
        uint32_t digit = first;
        bool has_space = false;
        while (digit > limit && line->places[digit - 1].type != PC_BIDI_DIGIT)
            has_space |= pc_character(&line->glyphs[--digit]) == ' ';
        if (digit-- == limit || (has_space && !pc_drawn_as_sequel(line, digit, first))) return first;
        for (first = digit; first > limit; first--) {
            uint8_t type = line->places[first - 1].type;
            bool is_inside = (type == PC_BIDI_SEPARATOR || type == PC_BIDI_SIGN) && first - 1 > limit &&
                             line->places[first - 2].type == PC_BIDI_DIGIT;
            if (type != PC_BIDI_DIGIT && type != PC_BIDI_TERMINATOR && !is_inside) break;
        }
    }
}

static void turn_stretches(const pc_bidi_text *line) {
    look_right(line);
    resolve_brackets(line);
    for (uint32_t limit = 0, stop; limit < line->end; limit = stop + 1) {
        pc_bidi_text stretch = *line;
        stretch.first = PC_NO_GLYPH;
        for (stop = limit; stop < line->end && line->places[stop].type != PC_BIDI_LATIN; stop++) {
            if (!(1u << line->places[stop].type & LEFTWARD_TYPES)) continue;
            stretch.first = PC_MIN(stretch.first, stop);
            stretch.end = stop + 1;
        }
        if (stretch.first == PC_NO_GLYPH) continue;
        stretch.first = take_numbers(line, stretch.first, limit);
        for (uint32_t i = stretch.first; i < stretch.end; i++)
            if (line->places[i].partner != PC_NO_GLYPH) line->places[i].type = PC_BIDI_NEUTRAL;
        turn_around(&stretch);
    }
}

bool pc_order_logically(pc_assembler *as, const pc_line_builder *builder) {
    size_t count = as->line.count;
    if (!count || !pc_tick(as->budget, WORK_PER_GLYPH * count) ||
        !pc_vector_reserve(as->budget, &as->directions, count * sizeof(pc_bidi_place)))
        return false;
    pc_bidi_text line = {as->drawing, as->line.items, (void *)as->directions.items, 0, (uint32_t)count};
    classify(&line);
    put_marks_first(&line);
    pc_pair_brackets(&line);
    bool has_latin = false, has_leftward = false;
    for (size_t i = 0; i < count; i++)
        has_latin |= line.places[i].type == PC_BIDI_LATIN, has_leftward |= pc_is_leftward(line.places[i].type);
    bool is_leftward = pc_reads_leftwards(as, builder, &line);
    if (is_leftward)
        turn_around(&line);
    else
        turn_stretches(&line);
    /* Bare numbers go with their page, so that they do not outweigh the words of a table. */
    return has_latin ? is_leftward : has_leftward || pc_is_right_to_left_page(as);
}
