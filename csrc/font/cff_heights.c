/* The heights of a glyph of a CFF font, from its Type 2 charstring (Adobe Technical Notes 5176 and 5177). Only the ends
 * of lines and curves count, since fonts put points at the extremes of their outlines. */
#include "font/cff_index.h"
#include "font/charstrings.h"
#include "font/heights.h"

enum { STACK_SIZE = 48, DEEPEST_CALL = 10 }; /* the format's own limits */
enum { MOST_STEPS = 4096 };                  /* a digit takes a few hundred */
enum { ESCAPE = 12, ESCAPED = 0x100 };

/* ---- DICTs ---- */

enum { CHARSET = 15, CHAR_STRINGS = 17, PRIVATE = 18, SUBRS = 19 };
enum { FONT_MATRIX = ESCAPED | 7, ROS = ESCAPED | 30, FD_ARRAY = ESCAPED | 36, FD_SELECT = ESCAPED | 37 };
enum { LONGEST_DICT = 1024, MOST_OPERANDS = 6 };

/* Reads an integer of one to three bytes, which DICTs and charstrings spell alike. `first` has been read. */
static double read_integer(pc_bytes data, size_t *at, uint32_t first) {
    if (first == 28) return *at += 2, (int16_t)pc_u16(data, *at - 2);
    return read_small_integer(data, at, first);
}

static double read_real(pc_bytes dict, size_t *at) {
    enum { POINT = 10, EXPONENT, NEGATIVE_EXPONENT, NEGATIVE = 14, END };
    double digits = 0, decimals = 0, exponent = 0, exponent_sign = 0, sign = 1;
    bool has_point = false;
    for (size_t half = 2 * *at; half / 2 < dict.size; half++) {
        uint32_t nibble = dict.data[half / 2] >> (half % 2 ? 0 : 4) & 0xF;
        *at = half / 2 + 1;
        if (nibble == END) break;
        if (nibble < POINT && exponent_sign != 0) exponent = exponent * 10 + nibble;
        if (nibble < POINT && exponent_sign == 0) digits = digits * 10 + nibble, decimals += has_point;
        if (nibble == EXPONENT || nibble == NEGATIVE_EXPONENT) exponent_sign = nibble == EXPONENT ? 1 : -1;
        if (nibble == NEGATIVE) sign = -1;
        has_point |= nibble == POINT;
    }
    return sign * digits * pow(10, exponent_sign * exponent - decimals);
}

/* One of the operands of a key, or `missing`. */
static double operand_of(pc_bytes dict, uint32_t key, size_t which, double missing) {
    double operands[MOST_OPERANDS];
    size_t count = 0;
    dict = pc_slice(dict, 0, LONGEST_DICT);
    for (size_t at = 0; at < dict.size;) {
        uint32_t byte = dict.data[at++];
        if (byte < 28) {
            if ((byte == ESCAPE ? ESCAPED | pc_u8(dict, at++) : byte) == key)
                return which < count ? operands[which] : missing;
            count = 0;
            continue;
        }
        double value = byte == 29   ? (at += 4, (int32_t)pc_u32(dict, at - 4))
                       : byte == 30 ? read_real(dict, &at)
                                    : read_integer(dict, &at, byte);
        if (count < MOST_OPERANDS) operands[count++] = value;
    }
    return missing;
}

static uint32_t offset_of(pc_bytes dict, uint32_t key, size_t which) {
    double offset = operand_of(dict, key, which, 0);
    return offset > 0 && offset < INT32_MAX ? (uint32_t)offset : 0;
}

static cff_index index_at(pc_bytes data, size_t offset) {
    pc_bytes rest = pc_slice(data, offset, offset ? SIZE_MAX : 0);
    return take_index(&rest);
}

/* The number of the Font DICT that FDSelect gives a glyph. */
static uint32_t font_dict_of(pc_budget *budget, pc_bytes select, uint32_t glyph) {
    if (pc_u8(select, 0) == 0) return pc_u8(select, 1 + (size_t)glyph);
    size_t ranges = pc_u16(select, 1), range = 0;
    while (range + 1 < ranges && pc_u16(select, 3 + 3 * (range + 1)) <= glyph) range++;
    pc_tick(budget, range);
    return pc_u8(select, 5 + 3 * range);
}

/* ---- Charstrings ---- */

enum { HSTEM = 1, VSTEM = 3, VMOVETO, RLINETO, HLINETO, VLINETO, RRCURVETO, CALLSUBR = 10, RETURN, ENDCHAR = 14 };
enum { HSTEMHM = 18, HINTMASK, CNTRMASK, RMOVETO, HMOVETO, VSTEMHM, RCURVELINE, RLINECURVE, VVCURVETO, HHCURVETO };
enum { CALLGSUBR = 29, VHCURVETO, HVCURVETO, FIXED = 255 };
enum { HFLEX = ESCAPED | 34, FLEX, HFLEX1, FLEX1 };

typedef struct {
    cff_index local, global;
    double stack[STACK_SIZE];
    outline_pen pen;
    size_t count, stems, steps;
    bool ended, failed;
} outline;

/* Draws `lines` lines, then `curves` curves, from operands that are all pairs. Returns the first that is left. */
static const double *draw_pairs(outline *o, const double *s, size_t lines, size_t curves) {
    for (; lines; lines--, s += 2) draw(&o->pen, s[1]);
    for (; curves; curves--, s += 6) draw(&o->pen, s[1] + s[3] + s[5]);
    return s;
}

static void draw_alternating_curves(outline *o, bool starts_upright) {
    const double *s = o->stack;
    for (size_t i = 0; i + 4 <= o->count; i += 4, starts_upright = !starts_upright)
        draw(&o->pen, starts_upright ? s[i] + s[i + 2] + (o->count - i == 5 ? s[i + 4] : 0) : s[i + 2] + s[i + 3]);
}

static void draw_flex1(outline *o) {
    const double *s = o->stack;
    double across = s[0] + s[2] + s[4] + s[6] + s[8], first = s[1] + s[3] + s[5], up = first + s[7] + s[9];
    draw(&o->pen, first);
    draw(&o->pen, fabs(across) > fabs(up) ? -first : s[7] + s[9] + s[10]);
}

/* A move takes its operands from the end of the stack, as the glyph's width may come first. */
static void follow(outline *o, uint32_t command) {
    const double *s = o->stack;
    size_t count = o->count, odd = count % 2;
    switch (command) {
    case HSTEM:
    case VSTEM:
    case HSTEMHM:
    case VSTEMHM: o->stems += count / 2; break;
    case VMOVETO:
    case RMOVETO: o->pen.y += count ? s[count - 1] : 0; break;
    case HMOVETO: break;
    case RLINETO: draw_pairs(o, s, count / 2, 0); break;
    case RRCURVETO:
    case FLEX: draw_pairs(o, s, 0, count / 6); break;
    case RCURVELINE: draw_pairs(o, draw_pairs(o, s, 0, count / 6), count % 6 / 2, 0); break;
    case RLINECURVE: draw_pairs(o, s, count >= 6 ? (count - 6) / 2 : 0, count >= 6); break;
    case HLINETO:
    case VLINETO:
        for (size_t i = 0; i < count; i++) draw(&o->pen, i % 2 == (command == HLINETO) ? s[i] : 0);
        break;
    case VVCURVETO:
        for (size_t i = odd; i + 4 <= count; i += 4) draw(&o->pen, s[i] + s[i + 2] + s[i + 3]);
        break;
    case HHCURVETO:
        for (size_t i = odd; i + 4 <= count; i += 4) draw(&o->pen, s[i + 2] + (i == 1 ? s[0] : 0));
        break;
    case VHCURVETO:
    case HVCURVETO: draw_alternating_curves(o, command == VHCURVETO); break;
    case HFLEX: draw(&o->pen, s[2]), draw(&o->pen, -s[2]); break;
    case HFLEX1: draw(&o->pen, s[1] + s[3]), draw(&o->pen, -s[1] - s[3]); break;
    case FLEX1: draw_flex1(o); break;
    case ENDCHAR: o->ended = true; break;
    default: o->failed = true; /* arithmetic, which the fonts in use do without */
    }
    o->count = 0;
}

static pc_bytes subroutine(const cff_index *index, double number) {
    double item = number + (index->count < 1240 ? 107 : index->count < 33900 ? 1131 : 32768);
    return index_item(index, item >= 0 ? (size_t)item : index->count);
}

static void run(outline *o, pc_bytes code, int depth) {
    for (size_t at = 0; at < code.size && !o->ended && !o->failed;) {
        uint32_t byte = code.data[at++];
        if (++o->steps > MOST_STEPS) {
            o->failed = true;
        } else if (byte >= 32 || byte == 28) {
            double value =
                byte == FIXED ? (at += 4, (int32_t)pc_u32(code, at - 4) / 65536.0) : read_integer(code, &at, byte);
            if (!(o->failed = o->count == STACK_SIZE)) o->stack[o->count++] = value;
        } else if (byte == CALLSUBR || byte == CALLGSUBR) {
            if (!(o->failed = !o->count || depth == DEEPEST_CALL))
                run(o, subroutine(byte == CALLSUBR ? &o->local : &o->global, o->stack[--o->count]), depth + 1);
        } else if (byte == RETURN) {
            return;
        } else if (byte == HINTMASK || byte == CNTRMASK) {
            follow(o, VSTEM); /* operands before a mask are stems */
            at += (o->stems + 7) / 8;
        } else {
            follow(o, byte == ESCAPE ? ESCAPED | pc_u8(code, at++) : byte);
        }
    }
}

pc_heights pc_cff_heights(pc_budget *budget, pc_bytes data, uint32_t glyph) {
    enum { Y_SCALE = 3, WORK_PER_STEP = 8 };
    pc_bytes rest = pc_slice(data, pc_u8(data, 2), SIZE_MAX);
    take_index(&rest); /* the fonts' names */
    cff_index top_dicts = take_index(&rest);
    take_index(&rest); /* the strings */
    outline o = {.global = take_index(&rest), .pen = NEW_PEN};
    pc_bytes top = index_item(&top_dicts, 0), dict = top;
    cff_index char_strings = index_at(data, offset_of(top, CHAR_STRINGS, 0));
    double scale = operand_of(top, FONT_MATRIX, Y_SCALE, 0);
    if (operand_of(top, ROS, 0, -1) >= 0) {
        glyph = pc_cff_glyph_of_cid(budget, data, offset_of(top, CHARSET, 0), char_strings.count, glyph);
        cff_index dicts = index_at(data, offset_of(top, FD_ARRAY, 0));
        dict = index_item(&dicts, font_dict_of(budget, pc_slice(data, offset_of(top, FD_SELECT, 0), SIZE_MAX), glyph));
        double own = operand_of(dict, FONT_MATRIX, Y_SCALE, 0);
        if (own != 0) scale = scale != 0 ? scale * own : own;
    }
    size_t private_start = offset_of(dict, PRIVATE, 1);
    size_t subrs = offset_of(pc_slice(data, private_start, offset_of(dict, PRIVATE, 0)), SUBRS, 0);
    o.local = index_at(data, subrs ? private_start + subrs : 0);
    if (glyph) run(&o, index_item(&char_strings, glyph), 0);
    if (!pc_tick(budget, WORK_PER_STEP * (o.steps + LONGEST_DICT)) || o.failed || o.pen.bottom > o.pen.top)
        return (pc_heights){0};
    if (!(scale > 0 && scale <= 1)) scale = PC_GLYPH_UNIT;
    return (pc_heights){(float)(o.pen.bottom * scale), (float)(o.pen.top * scale)};
}
