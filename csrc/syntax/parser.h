/* Tokens to objects. */
#ifndef PC_SYNTAX_PARSER_H
#define PC_SYNTAX_PARSER_H

#include "base/arena.h"
#include "base/vector.h"
#include "syntax/lexer.h"
#include "syntax/object.h"

typedef PC_VECTOR(pc_object) pc_object_stack;

typedef struct {
    pc_lexer lexer;
    pc_arena *arena;        /* owns the result, which does not point into the input */
    pc_object_stack *stack; /* scratch for the items of open arrays and dictionaries */
    bool damaged;           /* set when a token was out of place or a container was not closed */
} pc_parser;

/* Reads one object, and leaves the lexer after it. False if the call stopped, or no object starts here; a keyword such
 * as `endobj` is then left unread. If the input is a window on a file, a lexer at its end means the window was short.
 */
bool pc_parse_object(pc_parser *parser, pc_object *out);

#endif
