/* Tokens of PDF syntax (ISO 32000-2, 7.2), which CMaps and PostScript font headers share. The lexer never allocates. */
#ifndef PC_SYNTAX_LEXER_H
#define PC_SYNTAX_LEXER_H

#include <stdbool.h>
#include <string.h>

#include "base/ascii.h"
#include "base/platform.h"
#include "pdfcore.h"

typedef enum {
    PC_TOKEN_END,
    PC_TOKEN_INTEGER,
    PC_TOKEN_REAL,
    PC_TOKEN_NAME,
    PC_TOKEN_STRING,
    PC_TOKEN_HEX_STRING,
    PC_TOKEN_ARRAY_OPEN,
    PC_TOKEN_ARRAY_CLOSE,
    PC_TOKEN_DICT_OPEN,
    PC_TOKEN_DICT_CLOSE,
    PC_TOKEN_KEYWORD /* any other run of regular bytes, or a stray delimiter such as a brace */
} pc_token_type;

typedef struct {
    pc_token_type type;
    bool escaped;         /* a name or string whose bytes need pc_token_decode */
    const uint8_t *bytes; /* as written, without the slash or the brackets */
    size_t length;
    double number; /* always finite; exact for an integer */
} pc_token;

typedef struct {
    const uint8_t *at, *end;
} pc_lexer;

enum {
    PC_BYTE_SPACE = 1,
    PC_BYTE_DELIMITER = 2,
    PC_BYTE_STRING_SYNTAX = 4,
    PC_BYTE_NUMERIC = 8, /* a digit, a point or a minus */
    PC_BYTE_NAME_ESCAPE = 16
};
extern const uint8_t pc_byte_class[256];
/* The digit's value, or 255. */
extern const uint8_t pc_hex_value[256];

PC_INLINE bool pc_is_space(uint8_t byte) {
    return pc_byte_class[byte] & PC_BYTE_SPACE;
}

PC_INLINE bool pc_is_regular(uint8_t byte) {
    return !(pc_byte_class[byte] & (PC_BYTE_SPACE | PC_BYTE_DELIMITER));
}

/* Skips white space and comments. */
void pc_lexer_skip_space(pc_lexer *lexer);
/* Reads the next token. It always advances, unless the token is PC_TOKEN_END. */
pc_token_type pc_lexer_next(pc_lexer *lexer, pc_token *token);
/* Writes the value of a name or string to `out`, which has room for token->length bytes. Returns its length. */
size_t pc_token_decode(const pc_token *token, uint8_t *out);

PC_INLINE bool pc_token_is(const pc_token *token, pc_token_type type, const char *text) {
    return token->type == type && token->length == strlen(text) && memcmp(token->bytes, text, strlen(text)) == 0;
}

#endif
