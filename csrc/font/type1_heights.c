/* The heights of a glyph of a Type 1 font, from its charstring (Adobe Type 1 Font Format, chapters 6 to 8). */
#include "font/binary.h"
#include "font/charstrings.h"
#include "font/heights.h"
#include "syntax/lexer.h"

enum { EEXEC_KEY = 55665, CHARSTRING_KEY = 4330, RANDOM_BYTES = 4, STACK_SIZE = 24 };
enum { HSTEM = 1, VSTEM = 3, VMOVETO, RLINETO, HLINETO, VLINETO, RRCURVETO, CLOSEPATH, CALLSUBR, RETURN };
enum { ESCAPE = 12, HSBW, ENDCHAR };
enum { RMOVETO = 21, HMOVETO, VHCURVETO = 30, HVCURVETO, LONG_INTEGER = 255 };
enum { LAST_HINT = 2, DIV = 12, CALLOTHERSUBR = 16, POP, SETCURRENTPOINT = 33 }; /* after ESCAPE */
enum { FIXED_SUBROUTINES = 4, DEEPEST_CALL = 10, MOST_STEPS = 20000, LONGEST_CODE = 4096 };

static void decrypt(uint8_t *bytes, size_t size, uint16_t key) {
    for (size_t i = 0; i < size; i++) {
        uint32_t cipher = bytes[i];
        bytes[i] = (uint8_t)(cipher ^ key >> 8);
        key = (uint16_t)((cipher + key) * 52845u + 22719u);
    }
}

/* What follows the first `word` in the data; empty if there is none. */
static pc_bytes after(pc_bytes data, const char *word) {
    const uint8_t *found = pc_find_text(data.data, data.size, word);
    return found ? pc_slice(data, (size_t)(found - data.data) + strlen(word), SIZE_MAX) : (pc_bytes){0};
}

/* The ems in a unit of the glyphs, from `/FontMatrix [a b c d e f]`. */
static double scale_of(pc_bytes data) {
    enum { TOKENS_TO_D = 5 };
    pc_bytes rest = after(data, "/FontMatrix");
    if (!rest.size) return PC_GLYPH_UNIT;
    pc_lexer lexer = {rest.data, rest.data + rest.size};
    pc_token token;
    for (int i = 0; i < TOKENS_TO_D; i++) pc_lexer_next(&lexer, &token);
    return token.type == PC_TOKEN_REAL && token.number > 0 && token.number <= 1 ? token.number : PC_GLYPH_UNIT;
}

/* Takes `RD bytes`. The operator may have any name, such as `-|`. */
static pc_bytes take_code(pc_lexer *lexer, double length) {
    while (lexer->at < lexer->end && *lexer->at <= ' ') lexer->at++;
    while (lexer->at < lexer->end && *lexer->at > ' ') lexer->at++;
    bool fits = length >= 0 && length < (double)(lexer->end - lexer->at);
    pc_bytes code = fits ? (pc_bytes){lexer->at + 1, (size_t)length} : (pc_bytes){lexer->end, 0};
    lexer->at = code.data + code.size;
    return code;
}

/* The bytes of the `/name length RD bytes ND` with this name, still encrypted. */
static pc_bytes find_charstring(pc_bytes entries, pc_bytes name) {
    if (!entries.size) return entries;
    pc_lexer lexer = {entries.data, entries.data + entries.size};
    for (pc_token key, token; pc_lexer_next(&lexer, &key) != PC_TOKEN_END;) {
        if (key.type != PC_TOKEN_NAME || pc_lexer_next(&lexer, &token) != PC_TOKEN_INTEGER) continue;
        pc_bytes code = take_code(&lexer, token.number);
        if (key.length == name.size && !memcmp(key.bytes, name.data, name.size)) return code;
    }
    return (pc_bytes){0};
}

static double read_number(pc_bytes code, size_t *at, uint32_t first) {
    if (first == LONG_INTEGER) return *at += 4, (int32_t)pc_u32(code, *at - 4);
    return read_small_integer(code, at, first);
}

/* The bytes of the `dup number length RD bytes NP` with this number, still encrypted. */
static pc_bytes find_subroutine(pc_bytes entries, double number) {
    if (!entries.size) return entries;
    pc_lexer lexer = {entries.data, entries.data + entries.size};
    for (pc_token key, token; pc_lexer_next(&lexer, &key) != PC_TOKEN_END && key.type != PC_TOKEN_NAME;) {
        if (!pc_token_is(&key, PC_TOKEN_KEYWORD, "dup")) continue;
        if (pc_lexer_next(&lexer, &key) != PC_TOKEN_INTEGER || pc_lexer_next(&lexer, &token) != PC_TOKEN_INTEGER) break;
        pc_bytes code = take_code(&lexer, token.number);
        if (key.number == number) return code;
    }
    return (pc_bytes){0};
}

typedef struct {
    pc_budget *budget;
    pc_bytes subroutines;
    size_t random_bytes, count, steps;
    double stack[STACK_SIZE];
    outline_pen pen;
    bool ended, failed;
} outline;

/* Flex and hint replacement go through the other subroutines, and move no point but by `rmoveto`. */
static void follow_escaped(outline *o, uint32_t command) {
    if (command == DIV && o->count >= 2 && o->stack[o->count - 1] != 0) {
        o->count--;
        o->stack[o->count - 1] /= o->stack[o->count];
    } else if (command == POP) {
        o->stack[0] = 0, o->count = 1;
    } else {
        o->failed = command > LAST_HINT && command != CALLOTHERSUBR && command != SETCURRENTPOINT;
        o->count = 0;
    }
}

static void follow(outline *o, uint32_t command) {
    const double *s = o->stack;
    switch (command) {
    case HSTEM:
    case VSTEM:
    case HSBW:
    case HMOVETO:
    case CLOSEPATH: break;
    case VMOVETO: o->pen.y += s[0]; break;
    case RMOVETO: o->pen.y += s[1]; break;
    case HLINETO: draw(&o->pen, 0); break;
    case VLINETO: draw(&o->pen, s[0]); break;
    case RLINETO: draw(&o->pen, s[1]); break;
    case RRCURVETO: draw(&o->pen, s[1] + s[3] + s[5]); break;
    case VHCURVETO: draw(&o->pen, s[0] + s[2]); break;
    case HVCURVETO: draw(&o->pen, s[2] + s[3]); break;
    case ENDCHAR: o->ended = true; break;
    default: o->failed = true;
    }
    o->count = 0;
}

static void run(outline *o, pc_bytes secret, int depth) {
    uint8_t plain[LONGEST_CODE];
    if ((o->failed = !secret.size || secret.size > sizeof plain || depth > DEEPEST_CALL)) return;
    decrypt(memcpy(plain, secret.data, secret.size), secret.size, CHARSTRING_KEY);
    pc_bytes code = {plain, secret.size};
    for (size_t at = o->random_bytes; at < code.size && !o->ended && !o->failed;) {
        uint32_t byte = code.data[at++];
        if (++o->steps > MOST_STEPS || byte == RETURN) {
            o->failed = byte != RETURN;
            return;
        }
        if (byte >= ' ') {
            if (!(o->failed = o->count == STACK_SIZE)) o->stack[o->count++] = read_number(code, &at, byte);
        } else if (byte == ESCAPE) {
            follow_escaped(o, pc_u8(code, at++));
        } else if (byte != CALLSUBR) {
            follow(o, byte);
        } else if (!(o->failed = !o->count || !pc_tick(o->budget, o->subroutines.size + LONGEST_CODE))) {
            double number = o->stack[--o->count];
            if (number < FIXED_SUBROUTINES)
                o->count = 0;
            else
                run(o, find_subroutine(o->subroutines, number), depth + 1);
        }
    }
}

/* How many bytes each charstring starts with that mean nothing. */
static size_t random_bytes_of(pc_bytes private) {
    pc_bytes rest = after(private, "/lenIV");
    pc_token token;
    bool is_stated =
        rest.size && pc_lexer_next(&(pc_lexer){rest.data, rest.data + rest.size}, &token) == PC_TOKEN_INTEGER;
    return is_stated && token.number >= 0 && token.number <= RANDOM_BYTES ? (size_t)token.number : RANDOM_BYTES;
}

pc_heights pc_type1_heights(pc_budget *budget, pc_bytes data, pc_bytes name) {
    enum { WORK_PER_BYTE = 4 };
    pc_bytes secret = name.size ? after(data, "currentfile eexec") : (pc_bytes){0};
    while (secret.size && memchr(" \t\r\n", secret.data[0], 4)) secret = pc_slice(secret, 1, SIZE_MAX);
    uint8_t *plain =
        secret.size && pc_tick(budget, WORK_PER_BYTE * data.size) ? pc_allocate_zeroed(budget, secret.size) : NULL;
    if (!plain) return (pc_heights){0};
    decrypt(memcpy(plain, secret.data, secret.size), secret.size, EEXEC_KEY);
    pc_bytes private = {plain, secret.size};
    outline o = {budget, after(private, "/Subrs"), random_bytes_of(private), .pen = NEW_PEN};
    run(&o, find_charstring(after(private, "/CharStrings"), name), 0);
    pc_release(budget, plain, secret.size);
    double scale = scale_of(data), bottom = o.pen.bottom * scale, top = o.pen.top * scale;
    bool is_read = o.ended && !o.failed && fabs(bottom) < PC_TALLEST_GLYPH && fabs(top) < PC_TALLEST_GLYPH;
    return is_read ? (pc_heights){(float)bottom, (float)top} : (pc_heights){0};
}
