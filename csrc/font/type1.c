/* The encoding in the clear text of a Type 1 font (Adobe Type 1 Font Format, 2.3). */
#include "font/binary.h"
#include "font/glyph_names.h"
#include "font/program.h"
#include "font/tables.h"
#include "syntax/lexer.h"

/* A code is decimal, or in PostScript's radix notation, such as 8#101; the lexer has then read only the radix. */
static double read_code(pc_lexer *lexer, const pc_token *token) {
    double radix = token->number, code = 0;
    if (lexer->at == lexer->end || *lexer->at != '#') return token->number;
    for (lexer->at++; lexer->at < lexer->end && pc_hex_value[*lexer->at] < 16; lexer->at++)
        code = code * radix + pc_hex_value[*lexer->at];
    return code;
}

static uint32_t text_of_token(const pc_program_reader *reader, const pc_token *name) {
    return pc_text_of_name(reader->texts, (pc_bytes){name->bytes, name->length}, reader->dingbats);
}

/* Reads `dup 65 /A put` entries, or an array of names, up to the `def` that ends them. False if there is no end. */
static bool read_encoding(const pc_program_reader *reader, pc_lexer *lexer, uint32_t *text_of_code) {
    pc_token token;
    double code = -1;
    for (bool in_array = false; pc_lexer_next(lexer, &token) != PC_TOKEN_END;) {
        if (!pc_tick(reader->arena->budget, token.length + 1)) break;
        if (token.type == PC_TOKEN_INTEGER) {
            code = read_code(lexer, &token);
        } else if (token.type == PC_TOKEN_ARRAY_OPEN) {
            in_array = true, code = 0;
        } else if (token.type == PC_TOKEN_NAME) {
            if (code >= 0 && code < 256) text_of_code[(int)code] = text_of_token(reader, &token);
            code = in_array ? code + 1 : -1;
        } else if (pc_token_is(&token, PC_TOKEN_KEYWORD, "StandardEncoding")) {
            for (int i = 0; i < 256; i++) text_of_code[i] = pc_encoding_character(PC_ENCODING_STANDARD, (uint8_t)i);
        } else if (pc_token_is(&token, PC_TOKEN_KEYWORD, "def") || pc_token_is(&token, PC_TOKEN_KEYWORD, "eexec")) {
            return true;
        } else {
            code = -1;
        }
    }
    return false;
}

bool pc_type1_parse(const pc_program_reader *reader, pc_bytes data, pc_program *program) {
    static const char KEY[] = "/Encoding", END_OF_CLEAR_TEXT[] = "currentfile eexec";
    if (!data.size || !pc_tick(reader->arena->budget, data.size)) return true;
    const uint8_t *key = pc_find_text(data.data, data.size, KEY);
    if (!key) return pc_find_text(data.data, data.size, END_OF_CLEAR_TEXT) != NULL;
    program->text_of_code = pc_arena_zeroed(reader->arena, 256 * sizeof *program->text_of_code);
    pc_lexer lexer = {key + strlen(KEY), data.data + data.size};
    return !program->text_of_code || read_encoding(reader, &lexer, program->text_of_code);
}
