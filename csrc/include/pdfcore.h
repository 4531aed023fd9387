/* The engine's whole public face, and all that cffi sees.
 *
 * The cffi build reads this file without its preprocessor lines, so constants are enums.
 * A document serves one call at a time; only pc_document_cancel may run beside another call. */
#ifndef PDFCORE_H
#define PDFCORE_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    PC_OK,
    PC_ERROR_FORMAT,
    PC_ERROR_PASSWORD_MISSING,
    PC_ERROR_PASSWORD_WRONG,
    PC_ERROR_IO,
    PC_ERROR_NO_MEMORY, /* the system refused, as opposed to a limit */
    PC_ERROR_CANCELLED,
    PC_ERROR_INTERRUPTED,
    PC_LIMIT_TIME,
    PC_LIMIT_MEMORY,
    PC_LIMIT_DECODED_BYTES,
    PC_LIMIT_DEPTH,
    PC_LIMIT_OBJECTS,
    PC_LIMIT_GLYPHS
} pc_status;

typedef struct {
    uint64_t max_memory;        /* bytes that the document may hold at one time */
    uint64_t max_decoded_bytes; /* bytes that one call may decode or interpret */
    uint32_t max_depth;         /* nesting of arrays, dictionaries, forms and trees */
    uint32_t max_objects;       /* entries of the cross-reference table */
    uint32_t max_glyphs;        /* glyphs on one page */
} pc_limits;

typedef struct {
    const char *code;    /* a stable identifier in snake case */
    char message[160];   /* may quote bytes of the file, so it need not be valid UTF-8 */
    int32_t page_number; /* -1 for the document as a whole */
    uint8_t lost;        /* content is missing from the result, as opposed to repaired */
} pc_warning;

/* What the last call left behind. It lives, at one address, as long as its document. */
typedef struct {
    char message[160]; /* the cause, if the call failed */
    uint32_t warning_count;
    pc_warning warnings[32];
} pc_report;

/* Bytes that belong to the document, valid until its next call. */
typedef struct {
    const uint8_t *data;
    size_t size;
} pc_bytes;

typedef struct {
    float x0, y0, x1, y1;
} pc_box;

/* ---- Documents. Every `seconds` bounds that call; a negative value means no bound. ---- */

typedef struct pc_document pc_document;

typedef struct {
    int fd;                /* read with pread and never closed; -1 to read `data` */
    const uint8_t *data;   /* borrowed until pc_document_free */
    size_t size;           /* of `data` */
    const char *passwords; /* spellings of the user's password, each ended by a NUL */
    uint32_t password_count;
} pc_input;

typedef struct {
    uint32_t page_count;
    uint8_t version_major, version_minor; /* from the header */
    uint8_t is_encrypted;
} pc_document_info;

typedef struct {
    uint32_t object_number; /* of the page's dictionary; 0 if that is a direct object */
    int32_t rotation;       /* 0, 90, 180 or 270, clockwise */
    double width, height;   /* of the visible page, in points */
    double to_page[6];      /* user space to the page's frame: origin top left, y down */
} pc_page_frame;

/* Asked a few times a second during a long call; non-zero stops it with PC_ERROR_INTERRUPTED. */
typedef int (*pc_interrupt_check)(void *argument);

pc_document *pc_document_new(const pc_limits *limits, pc_interrupt_check check, void *argument);
pc_status pc_document_open(pc_document *doc, double seconds, const pc_input *input, pc_document_info *info);
void pc_document_free(pc_document *doc);
const pc_report *pc_document_report(const pc_document *doc);
/* Stops the running call, and every later one, with PC_ERROR_CANCELLED. */
void pc_document_cancel(pc_document *doc);

pc_status pc_page_get_frame(pc_document *doc, double seconds, uint32_t index, pc_page_frame *frame);

/* ---- The object graph, for the parts of the catalog that Python reads. ---- */

/* ---- Images. ---- */

/* ---- The content of a page. ---- */

#endif
