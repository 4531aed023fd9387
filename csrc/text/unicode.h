/* What spacing, accents and direction need to know of a character. */
#ifndef PC_TEXT_UNICODE_H
#define PC_TEXT_UNICODE_H

#include <stdint.h>

typedef enum {
    PC_CLASS_NEUTRAL,
    PC_CLASS_LETTER, /* of a left-to-right script */
    PC_CLASS_CAPITAL,
    PC_CLASS_DIGIT,
    PC_CLASS_SEPARATOR,  /* may stand inside a number */
    PC_CLASS_TERMINATOR, /* may stand beside a number */
    PC_CLASS_UNSPACED,   /* Chinese or Japanese */
    PC_CLASS_RIGHT_TO_LEFT,
    PC_CLASS_MARK,
    PC_CLASS_SPACE,
    PC_CLASS_IGNORED, /* only steers the writer's own layout */
    PC_CLASS_ARABIC_DIGIT
} pc_character_class;

/* The bidirectional types of UAX #9, with its names. */
typedef enum {
    PC_BIDI_NEUTRAL,
    PC_BIDI_LATIN,        /* L */
    PC_BIDI_HEBREW,       /* R */
    PC_BIDI_ARABIC,       /* AL */
    PC_BIDI_DIGIT,        /* EN */
    PC_BIDI_ARABIC_DIGIT, /* AN */
    PC_BIDI_SIGN,         /* ES: plus and minus */
    PC_BIDI_SEPARATOR,    /* CS: point, comma, colon and slash */
    PC_BIDI_TERMINATOR    /* ET: percent, degree and currencies */
} pc_bidi_type;

pc_character_class pc_class_of(uint32_t character);
/* A mark of a right-to-left script has the type of that script's letters; other marks are neutral. */
pc_bidi_type pc_bidi_type_of(uint32_t character);
/* The letter with the combining accent as one character, or 0. */
uint32_t pc_compose(uint32_t letter, uint32_t accent);
/* The mirror image, or the character itself. */
uint32_t pc_mirror(uint32_t character);

#endif
