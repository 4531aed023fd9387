/* What a stretch of text looks like, apart from what it means: its case, its punctuation and how it starts. */
#ifndef PC_MODEL_WORDING_H
#define PC_MODEL_WORDING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/platform.h"

/* Kinds of characters. Those that make a line more likely to go on come first, so that a tree can split the range. */
typedef enum {
    PC_SIGN_HYPHEN,
    PC_SIGN_COMMA,
    PC_SIGN_LOWER,
    PC_SIGN_CASELESS,
    PC_SIGN_OPENER, /* a bracket or a quotation mark */
    PC_SIGN_CLOSER,
    PC_SIGN_OTHER,
    PC_SIGN_DIGIT,
    PC_SIGN_CAPITAL,
    PC_SIGN_SEMICOLON,
    PC_SIGN_COLON,
    PC_SIGN_QUESTION,
    PC_SIGN_STOP,
    PC_SIGN_SYMBOL,
    PC_SIGN_CURRENCY,
    PC_SIGN_SPACE,
    PC_SIGNS
} pc_sign;

/* What the first word may be. */
typedef enum {
    PC_LEAD_WORD,
    PC_LEAD_LABEL,   /* a word and a number: "Section 3" */
    PC_LEAD_NUMBER,  /* "12" */
    PC_LEAD_SECTION, /* "1.2" */
    PC_LEAD_COUNT,   /* "1." */
    PC_LEAD_LETTER,  /* "A." or "IV." */
    PC_LEAD_BRACKET, /* "(a)", "a.", "1)" or "[1]" */
    PC_LEAD_DASH,
    PC_LEAD_BULLET
} pc_lead;

typedef struct {
    uint32_t signs[PC_SIGNS]; /* how many characters there are of each kind */
    uint32_t characters, words;
    uint32_t long_words, titled_words;  /* of four letters or more; and those of them that start with a capital */
    uint32_t inner_stops, inner_colons; /* with a space after them */
    uint32_t last_word;                 /* its length */
    uint32_t wide;                      /* Chinese, Japanese or Korean characters */
    uint32_t foreign;                   /* characters from Greek on, but for punctuation */
    uint8_t first, last;                /* pc_sign; the last is that before any closers */
    uint8_t after_lead;                 /* the pc_sign that starts the second word */
    uint8_t lead;                       /* pc_lead */
} pc_wording;

/* Adds more words. A zeroed wording is empty. */
void pc_read_wording(pc_wording *wording, const uint8_t *text, size_t length);
void pc_join_wordings(pc_wording *wording, const pc_wording *next);
/* True if the text has any of the words, which are in lower-case ASCII, each between two "|". */
bool pc_has_word(const uint8_t *text, size_t length, const char *words);

PC_INLINE uint32_t pc_letters(const pc_wording *wording) {
    return wording->signs[PC_SIGN_LOWER] + wording->signs[PC_SIGN_CAPITAL] + wording->signs[PC_SIGN_CASELESS];
}

PC_INLINE float pc_ratio(float part, float whole) {
    return whole > 0 ? part / whole : 0;
}

PC_INLINE float pc_capital_share(const pc_wording *wording) {
    return pc_ratio((float)wording->signs[PC_SIGN_CAPITAL], (float)pc_letters(wording));
}

PC_INLINE float pc_digit_share(const pc_wording *wording) {
    return pc_ratio((float)wording->signs[PC_SIGN_DIGIT], (float)wording->characters);
}

PC_INLINE float pc_titled_share(const pc_wording *wording) {
    return pc_ratio((float)wording->titled_words, (float)wording->long_words);
}

/* About as many Latin characters as would say the same. */
PC_INLINE float pc_text_length(const pc_wording *wording) {
    return (float)(wording->characters + wording->wide);
}

#endif
