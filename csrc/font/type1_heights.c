/* The heights of a glyph of a Type 1 font, from its charstring (Adobe Type 1 Font Format, chapters 6 and 7).
 * LibreOffice embeds a CFF font so, with made-up names and no subroutines. A glyph that calls one is not read. */
#include "font/binary.h"
#include "font/heights.h"
#include "syntax/lexer.h"

enum { EEXEC_KEY = 55665, CHARSTRING_KEY = 4330, RANDOM_BYTES = 4, STACK_SIZE = 24 };
enum { HSTEM = 1, VSTEM = 3, VMOVETO, RLINETO, HLINETO, VLINETO, RRCURVETO, CLOSEPATH, ESCAPE = 12, HSBW, ENDCHAR };
enum { RMOVETO = 21, HMOVETO, VHCURVETO = 30, HVCURVETO, LONG_INTEGER = 255 };
enum { LAST_HINT = 2, DIV = 12 }; /* after ESCAPE */

static void decrypt(uint8_t *bytes, size_t size, uint16_t key) {
    for (size_t i = 0; i < size; i++) {
        uint32_t cipher = bytes[i];
        bytes[i] = (uint8_t)(cipher ^ key >> 8);
        key = (uint16_t)((cipher + key) * 52845u + 22719u);
    }
}

/* What follows the first `word` in the data; empty if there is none. */
static pc_bytes after(pc_bytes data, const char *word) {
    const uint8_t *found = data.size ? memmem(data.data, data.size, word, strlen(word)) : NULL;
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

/* The bytes of the `/name length RD bytes ND` with this name, still encrypted. */
static pc_bytes find_charstring(pc_bytes entries, pc_bytes name) {
    if (!entries.size) return entries;
    pc_lexer lexer = {entries.data, entries.data + entries.size};
    for (pc_token key, token; pc_lexer_next(&lexer, &key) != PC_TOKEN_END;) {
        if (key.type != PC_TOKEN_NAME || pc_lexer_next(&lexer, &token) != PC_TOKEN_INTEGER) continue;
        double length = token.number;
        pc_lexer_next(&lexer, &token);
        if (!(length >= 0 && length < (double)(lexer.end - lexer.at))) break;
        pc_bytes code = {lexer.at + 1, (size_t)length};
        if (key.length == name.size && !memcmp(key.bytes, name.data, name.size)) return code;
        lexer.at = code.data + code.size;
    }
    return (pc_bytes){0};
}

static double read_number(pc_bytes code, size_t *at, uint32_t first) {
    if (first == LONG_INTEGER) return *at += 4, (int32_t)pc_u32(code, *at - 4);
    if (first <= 246) return (double)first - 139;
    double magnitude = (first - 247) % 4 * 256 + pc_u8(code, (*at)++) + 108;
    return first <= 250 ? magnitude : -magnitude;
}

static pc_heights follow(pc_bytes code, double scale) {
    enum { TALLEST = 4 }; /* ems; more is no figure, and might not fit a float */
    double s[STACK_SIZE] = {0}, y = 0, bottom = INFINITY, top = -INFINITY;
    for (size_t at = RANDOM_BYTES, count = 0; at < code.size;) {
        uint32_t byte = code.data[at++];
        if (byte >= ' ') {
            if (count == STACK_SIZE) break;
            s[count++] = read_number(code, &at, byte);
            continue;
        }
        double start = y;
        bool draws = false;
        switch (byte) {
        case HSTEM:
        case VSTEM:
        case HSBW:
        case HMOVETO:
        case CLOSEPATH: break;
        case VMOVETO: y += s[0]; break;
        case RMOVETO: y += s[1]; break;
        case HLINETO: draws = true; break;
        case VLINETO: draws = true, y += s[0]; break;
        case RLINETO: draws = true, y += s[1]; break;
        case RRCURVETO: draws = true, y += s[1] + s[3] + s[5]; break;
        case VHCURVETO: draws = true, y += s[0] + s[2]; break;
        case HVCURVETO: draws = true, y += s[2] + s[3]; break;
        case ESCAPE:
            if ((byte = pc_u8(code, at++)) <= LAST_HINT) break;
            if (byte != DIV || count < 2 || s[count - 1] == 0) return (pc_heights){0};
            count--;
            s[count - 1] /= s[count];
            continue;
        case ENDCHAR:
            if (!(fabs(bottom * scale) < TALLEST && fabs(top * scale) < TALLEST)) return (pc_heights){0};
            return (pc_heights){(float)(bottom * scale), (float)(top * scale)};
        default: return (pc_heights){0};
        }
        if (draws) bottom = PC_MIN(bottom, PC_MIN(start, y)), top = PC_MAX(top, PC_MAX(start, y));
        count = 0;
    }
    return (pc_heights){0};
}

pc_heights pc_type1_heights(pc_budget *budget, pc_bytes data, pc_bytes name) {
    enum { WORK_PER_BYTE = 4 };
    pc_bytes secret = name.size ? after(data, "currentfile eexec") : (pc_bytes){0};
    while (secret.size && memchr(" \t\r\n", secret.data[0], 4)) secret = pc_slice(secret, 1, SIZE_MAX);
    uint8_t *plain =
        secret.size && pc_tick(budget, WORK_PER_BYTE * data.size) ? pc_allocate_zeroed(budget, secret.size) : NULL;
    if (!plain) return (pc_heights){0};
    memcpy(plain, secret.data, secret.size);
    decrypt(plain, secret.size, EEXEC_KEY);
    pc_bytes code = find_charstring(after((pc_bytes){plain, secret.size}, "/CharStrings"), name);
    if (code.size) decrypt(plain + (code.data - plain), code.size, CHARSTRING_KEY);
    pc_heights heights = follow(code, scale_of(data));
    pc_release(budget, plain, secret.size);
    return heights;
}
