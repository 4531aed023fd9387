/* Keeps raised and lowered digits from fusing with the number beside them, by writing them as Unicode's superscripts
 * and subscripts. Beside a word they keep their plain characters, which is how a search would spell them. */
#include "text/scripts.h"

/* In ems of the number. Text of its own size must be shifted more, as a baseline may jitter by a tenth. */
static const float LEAST_RAISE = 0.15f, LEAST_DROP = 0.06f, LEAST_FULL_SIZE_SHIFT = 0.18f;
static const float SAME_BASELINE = 0.07f;
/* Beside smaller text than this share of its size, a number is a display figure with a label. */
static const float SMALLEST_SCRIPT = 0.35f;
/* Cents stay within the height of the amount's digits, where the mark of a note reaches above it. In ems. */
static const float DIGIT_HEIGHT = 0.7f, CENTS_OVERSHOOT = 0.08f;
static const float DISPLAY_SIZE = 18; /* points; prices this large are on posters and shelves, which have no notes */
enum {
    MOST_CLOSERS = 3,   /* as in "%)." */
    MOST_DIGITS = 4,    /* in a row; a longer number is a label of its own */
    LONGEST_SCRIPT = 32 /* glyphs; a list of citations */
};
enum { MINUS = 0x2212, EN_DASH = 0x2013, FRACTION_SLASH = 0x2044, DAGGER = 0x2020, DOUBLE_DAGGER = 0x2021 };

typedef struct {
    pc_assembler *as;
    pc_glyph *first, *end;
    float baseline;   /* of the line's ordinary text */
    uint32_t *chosen; /* the level that each glyph is to get. Until all are chosen, the line stays as it was drawn */
} line;

static float size_of(const line *l, const pc_glyph *glyph) {
    return pc_pen_of(l->as->drawing, glyph->show)->style.size;
}

static float baseline_of(const line *l, const pc_glyph *glyph) {
    return l->as->drawing->shows.items[glyph->show].baseline;
}

static bool is_one_of(uint32_t character, const char *set) {
    return character && character < 0x80 && strchr(set, (int)character);
}

static bool starts_word(const pc_glyph *glyph) {
    return glyph->text & PC_GLYPH_STARTS_WORD;
}

/* The character as a superscript or a subscript, or itself if Unicode has none. */
static uint32_t script_form(uint32_t character, uint32_t level) {
    static const char SIGNS[] = "+-=()"; /* in the order that Unicode has them in, after the digits */
    enum { SUPERSCRIPTS = 0x2070, SUBSCRIPTS = 0x2080 };
    uint32_t zero = level == PC_GLYPH_RAISED ? SUPERSCRIPTS : SUBSCRIPTS;
    uint32_t plain = character == MINUS || character == EN_DASH ? '-' : character;
    if (is_one_of(plain, SIGNS)) return zero + 10 + (uint32_t)(strchr(SIGNS, (int)plain) - SIGNS);
    if (!pc_is_figure(plain)) return character;
    if (zero == SUPERSCRIPTS && is_one_of(plain, "123")) return plain == '1' ? 0xB9 : 0xB0 + plain - '0';
    return zero + plain - '0';
}

bool pc_may_be_script(uint32_t character) {
    return pc_is_figure(character) || is_one_of(character, "+-=(),.*") || character == MINUS || character == EN_DASH ||
           character == DAGGER || character == DOUBLE_DAGGER;
}

static bool is_currency(uint32_t character) {
    return character == '$' || character == 0xA3 || character == 0xA5 || (character >= 0x20A0 && character <= 0x20BF);
}

static bool is_closer(uint32_t character) {
    enum { PER_MILLE = 0x2030 };
    return is_one_of(character, ".,:;%)]") || character == PER_MILLE;
}

const pc_glyph *pc_number_ending_at(const pc_glyph *first, const pc_glyph *last) {
    for (int closers = 0; closers < MOST_CLOSERS && last > first && is_closer(pc_character(last)); closers++) {
        if (starts_word(last) && pc_character(last) != '%') return NULL; /* many languages write "4 %" */
        last--;
    }
    return pc_is_figure(pc_character(last)) ? last : NULL;
}

uint32_t pc_level_of_small_text(float rise) {
    return rise > LEAST_RAISE ? PC_GLYPH_RAISED : rise < -LEAST_DROP ? PC_GLYPH_LOWERED : 0;
}

/* The baseline of most of the line, by the Boyer-Moore vote; but never one above that of its first glyph, since an
 * exponent may be longer than its base. */
static float usual_baseline(const line *l) {
    float leader = 0, margin = 0;
    for (const pc_glyph *glyph = l->first; glyph < l->end; glyph++) {
        float size = size_of(l, glyph), weight = size * size;
        margin += fabsf(baseline_of(l, glyph) - leader) <= SAME_BASELINE * size ? weight : -weight;
        if (margin < 0 || glyph == l->first) leader = baseline_of(l, glyph), margin = fabsf(margin);
    }
    bool opens_lowered = size_of(l, l->first) < PC_LARGEST_SCRIPT * size_of(l, l->end - 1);
    return opens_lowered ? leader : PC_MAX(leader, baseline_of(l, l->first));
}

/* Whether `glyph` is raised or lowered against a digit of a number; 0 if it is neither. */
static uint32_t level_against(const line *l, const pc_glyph *glyph, const pc_glyph *digit) {
    uint32_t own = glyph->text & PC_GLYPH_LEVELS, other = digit->text & PC_GLYPH_LEVELS;
    if (own || other) return own == other ? 0 : own;
    if (!pc_is_typeset(pc_pen_of(l->as->drawing, glyph->show))) return 0;
    float em = size_of(l, digit), size = size_of(l, glyph), rise = (baseline_of(l, digit) - baseline_of(l, glyph)) / em;
    if (size < PC_LARGEST_SCRIPT * em) return pc_level_of_small_text(rise);
    if (em < PC_LARGEST_SCRIPT * size || fabsf(rise) < LEAST_FULL_SIZE_SHIFT) return 0;
    float above_line = (l->baseline - baseline_of(l, glyph)) / em;
    if (fabsf(above_line) <= SAME_BASELINE || (above_line > 0) != (rise > 0)) return 0;
    return rise > 0 ? PC_GLYPH_RAISED : PC_GLYPH_LOWERED;
}

/* A stretch of glyphs at one level. */
typedef struct {
    pc_glyph *first, *end;
    uint32_t level;
} script;

static bool goes_with(const line *l, const pc_glyph *glyph, const pc_glyph *member) {
    float size = size_of(l, member);
    return (glyph->text & PC_GLYPH_LEVELS) == (member->text & PC_GLYPH_LEVELS) &&
           fabsf(baseline_of(l, glyph) - baseline_of(l, member)) <= SAME_BASELINE * size &&
           size_of(l, glyph) * PC_LARGEST_SCRIPT < size;
}

/* The script that starts at `glyph`. It goes on over a space only after a comma, as in a list of marks. */
static script script_from(const line *l, pc_glyph *glyph, uint32_t level) {
    pc_glyph *end = glyph;
    while (end < l->end && end - glyph < LONGEST_SCRIPT && pc_may_be_script(pc_character(end)) &&
           goes_with(l, end, glyph) && (end == glyph || !starts_word(end) || pc_character(end - 1) == ','))
        end++;
    return (script){glyph, end, level};
}

static script script_up_to(const line *l, pc_glyph *glyph, uint32_t level) {
    pc_glyph *first = glyph + 1;
    while (first > l->first && glyph - first < LONGEST_SCRIPT && pc_may_be_script(pc_character(first - 1)) &&
           goes_with(l, first - 1, glyph) && (first > glyph || !starts_word(first)))
        first--;
    return (script){first, glyph + 1, level};
}

static size_t longest_number(script s) {
    size_t longest = 0, digits = 0;
    for (const pc_glyph *glyph = s.first; glyph < s.end; glyph++) {
        digits = pc_is_figure(pc_character(glyph)) ? digits + 1 : 0;
        longest = PC_MAX(longest, digits);
    }
    return longest;
}

/* True for a number of its own that only happens to touch another, as the labels of a chart do. */
static bool is_label(const line *l, script s, const pc_glyph *digit) {
    if (s.first->text & PC_GLYPH_LEVELS) return false;
    float ratio = size_of(l, s.first) / size_of(l, digit);
    if (ratio < PC_LARGEST_SCRIPT) return ratio < SMALLEST_SCRIPT || longest_number(s) > MOST_DIGITS;
    if (s.end < l->end && pc_character(s.end) == '%' && goes_with(l, s.end, s.first)) return true;
    for (const pc_glyph *glyph = s.first; glyph + 1 < s.end; glyph++)
        if (pc_character(glyph) == '.') return true;
    return longest_number(s) > 2;
}

/* True for two raised digits that are the cents of a price. The amount has no decimals. With a currency sign, one
 * more hint is enough: the sign is small too, the digits are those that prices end in, or they are set large and flush
 * with the amount's top. Without a sign, it takes the last two. */
static bool is_cents(const line *l, script s, const pc_glyph *digit) {
    if (s.end - s.first != 2 || longest_number(s) != 2) return false;
    if (s.first - digit > 2 || (s.first - digit == 2 && !is_one_of(pc_character(digit + 1), ".,"))) return false;
    const pc_glyph *start = digit;
    for (size_t digits = 1; start > l->first && !starts_word(start); start--, digits++) {
        if (pc_is_figure(pc_character(start - 1))) continue;
        if (!is_one_of(pc_character(start - 1), ".,")) break;
        if (digits % 4 != 3) return false; /* it parts no thousands */
    }
    const pc_glyph *sign = start > l->first && is_currency(pc_character(start - 1)) ? start - 1
                           : s.end < l->end && is_currency(pc_character(s.end))     ? s.end
                                                                                    : NULL;
    uint32_t tens = pc_character(s.first), units = pc_character(s.first + 1);
    bool is_usual = tens == '0' || (tens == '9' && is_one_of(units, "0589")) || (tens == '5' && units == '0');
    float em = size_of(l, digit), rise = baseline_of(l, digit) - baseline_of(l, s.first);
    bool is_flush = rise + DIGIT_HEIGHT * size_of(l, s.first) <= (DIGIT_HEIGHT + CENTS_OVERSHOOT) * em;
    bool is_ten = digit - start == 1 && pc_character(start) == '1' && pc_character(digit) == '0'; /* a power's base */
    if (!sign) return is_usual && is_flush && em >= DISPLAY_SIZE && !is_ten;
    return is_usual || size_of(l, sign) < PC_LARGEST_SCRIPT * em || (is_flush && em >= DISPLAY_SIZE);
}

static uint32_t *chosen_for(const line *l, const pc_glyph *glyph) {
    return l->chosen + (glyph - l->first);
}

static void choose(const line *l, script s) {
    for (const pc_glyph *glyph = s.first; glyph < s.end; glyph++) *chosen_for(l, glyph) = s.level;
}

/* Lowers the denominator after a raised numerator and a slash, or "3 1/2" would end in a whole number. */
static void choose_denominator(const line *l, script numerator, const pc_glyph *digit) {
    pc_glyph *slash = numerator.end, *below = slash + 1;
    if (numerator.level != PC_GLYPH_RAISED || l->end - slash < 2 || !pc_is_figure(pc_character(below))) return;
    bool is_small = size_of(l, below) < PC_LARGEST_SCRIPT * size_of(l, digit) || below->text & PC_GLYPH_LOWERED;
    if (pc_character(slash) != FRACTION_SLASH && !(pc_character(slash) == '/' && is_small)) return;
    script s = script_from(l, below, PC_GLYPH_LOWERED);
    while (!pc_is_figure(pc_character(s.end - 1))) s.end--;
    choose(l, s);
}

/* Puts a decimal point before cents that have none. It takes no room. Returns false if the call stopped. */
static bool add_decimal_point(line *l, size_t place) {
    pc_glyphs *glyphs = &l->as->line;
    if (!pc_tick(l->as->budget, glyphs->count) || !pc_vector_reserve(l->as->budget, glyphs, 1)) return false;
    pc_glyph *at = glyphs->items + place;
    memmove(at + 1, at, (glyphs->count++ - place) * sizeof *at);
    bool has_dotted_thousands = place >= 4 && pc_character(at - 4) == '.';
    uint32_t flags = at[-1].text & ~(uint32_t)(PC_GLYPH_CHARACTER | PC_GLYPH_STARTS_WORD);
    *at = (pc_glyph){at[-1].right, at[-1].right, flags | (has_dotted_thousands ? ',' : '.'), at[-1].show};
    l->first = glyphs->items, l->end = glyphs->items + glyphs->count;
    return true;
}

/* The level of `glyph`, which follows a number that ends in `digit`. That may be a mark itself, in a list whose commas
 * stand on the line. */
static uint32_t level_after(const line *l, const pc_glyph *glyph, const pc_glyph *digit) {
    bool is_listed = *chosen_for(l, digit) && goes_with(l, glyph, digit) && !goes_with(l, glyph - 1, digit);
    return is_listed ? *chosen_for(l, digit) : level_against(l, glyph, digit);
}

/* Looks at the joint before `glyph`, for a script before a number and for one after a number. */
static void read_joint(const line *l, pc_glyph *glyph) {
    const pc_glyph *digit = *chosen_for(l, glyph) ? NULL : pc_number_ending_at(l->first, glyph - 1);
    bool starts_number = pc_is_figure(pc_character(glyph)) && !*chosen_for(l, glyph - 1);
    script before = script_up_to(l, glyph - 1, starts_number ? level_against(l, glyph - 1, glyph) : 0);
    script after = script_from(l, glyph, digit ? level_after(l, glyph, digit) : 0);
    bool has_before = before.level && longest_number(before), has_after = after.level && longest_number(after);
    if ((has_before && is_label(l, before, glyph)) || (has_after && is_label(l, after, digit))) {
        glyph->text |= PC_GLYPH_AFTER_GAP;
        return;
    }
    if (has_before) choose(l, before);
    if (has_after) choose(l, after), choose_denominator(l, after, digit);
}

static bool is_cent(const pc_glyph *glyph) {
    return (glyph->text & PC_GLYPH_LEVELS) == PC_GLYPH_LEVELS;
}

/* True if the level may change before `glyph`, at the start or the end of a number. */
PC_INLINE bool may_fuse(const line *l, const pc_glyph *glyph) {
    bool may_change = (glyph->text ^ glyph[-1].text) & PC_GLYPH_LEVELS ||
                      (glyph->show != glyph[-1].show && baseline_of(l, glyph) != baseline_of(l, glyph - 1));
    return may_change && !starts_word(glyph) &&
           (pc_is_figure(pc_character(glyph)) || pc_number_ending_at(l->first, glyph - 1));
}

/* Sets the cents of prices on the line, after a decimal point. */
static void level_cents(line *l) {
    for (size_t i = 1; i < l->as->line.count; i++) {
        pc_glyph *glyph = l->first + i;
        if (!may_fuse(l, glyph) || !pc_is_figure(pc_character(glyph))) continue;
        const pc_glyph *digit = pc_number_ending_at(l->first, glyph - 1);
        if (!digit || level_against(l, glyph, digit) != PC_GLYPH_RAISED) continue;
        if (!pc_tick(l->as->budget, i + LONGEST_SCRIPT)) return;
        if (!is_cents(l, script_from(l, glyph, PC_GLYPH_RAISED), digit)) continue;
        glyph[0].text |= PC_GLYPH_LEVELS, glyph[1].text |= PC_GLYPH_LEVELS;
        if (digit + 1 == glyph && !add_decimal_point(l, i++)) return;
    }
}

bool pc_convert_scripts(pc_assembler *as) {
    line l = {as, as->line.items, as->line.items + as->line.count, 0, NULL};
    if (as->line.count < 2) return false;
    const pc_glyph *joint = l.first + 1;
    while (joint < l.end && !may_fuse(&l, joint)) joint++;
    if (joint == l.end) return false;
    l.baseline = usual_baseline(&l);
    level_cents(&l);
    size_t count = as->line.count;
    if (!(l.chosen = (uint32_t *)pc_take_keys(as, count))) return false;
    memset(l.chosen, 0, count * sizeof *l.chosen);
    for (pc_glyph *glyph = l.first + 1; glyph < l.end; glyph++)
        if (may_fuse(&l, glyph) && !is_cent(glyph) && !is_cent(glyph - 1) && pc_tick(as->budget, 8 * LONGEST_SCRIPT))
            read_joint(&l, glyph);
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (!l.chosen[i]) continue;
        uint32_t flags = l.first[i].text & ~(uint32_t)(PC_GLYPH_CHARACTER | PC_GLYPH_LEVELS);
        l.first[i].text = flags | l.chosen[i] | script_form(pc_character(&l.first[i]), l.chosen[i]);
        changed = true;
    }
    return changed;
}
