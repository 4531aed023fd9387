/* The definition of the opaque pc_file, for the files of this folder alone.
 *
 * An object is looked up in `listed`, the file's own cross-reference table. If that is silent or wrong about it, the
 * whole file is scanned, once, and `scan.found` answers instead. A table beyond repair is simply left empty. */
#ifndef PC_DOCUMENT_FILE_H
#define PC_DOCUMENT_FILE_H

#include "codec/filters.h"
#include "document/document.h"
#include "document/security.h"
#include "document/source.h"
#include "document/table.h"
#include "syntax/parser.h"

typedef struct {
    uint32_t number;
    uint32_t offset; /* in the decoded data */
} pc_member;

typedef struct pc_object_stream {
    uint32_t number;
    pc_buffer data; /* decoded */
    PC_VECTOR(pc_member) members;
    bool loaded;                    /* `data` and `members` are in memory */
    struct pc_object_stream *newer; /* the next to have been loaded */
} pc_object_stream;

typedef struct {
    pc_map by_offset;
    pc_object_stream *oldest, *newest; /* of those that are loaded */
    size_t size;                       /* bytes that they hold */
    size_t largest;                    /* bytes in the largest ever loaded */
    uint32_t nesting;                  /* how many are being loaded right now */
} pc_object_streams;

enum { PC_TRAILER_KEYS = 4 };

typedef struct {
    enum { PC_NOT_SCANNED, PC_SCANNED_FILE, PC_SCANNED_OBJECT_STREAMS } progress;
    pc_table found;
    pc_numbers object_streams;
    pc_entry trailer[PC_TRAILER_KEYS]; /* the last value that any trailer gave to each key that matters */
    bool barred;                       /* no scan may start now */
    bool cut_off;                      /* no trailer follows the last object */
    bool cut_in_an_object;             /* and that object has no end */
} pc_scan;

enum { PC_RESOURCES, PC_MEDIA_BOX, PC_CROP_BOX, PC_ROTATE, PC_INHERITABLE_KEYS };
enum { PC_MOST_ANCESTORS = 32 }; /* that are followed from a page outside the tree */

/* The attributes that a page may take from the nodes above it, not yet resolved. */
typedef struct {
    pc_object values[PC_INHERITABLE_KEYS];
} pc_inherited_attributes;

typedef struct {
    pc_object page;                            /* a reference, or a dictionary in `lasting` */
    const pc_inherited_attributes *attributes; /* null for a page that was found outside the tree */
    bool lost;                                 /* the tree counts it, but it cannot be read */
} pc_page_entry;

struct pc_file {
    pc_budget *budget;
    pc_source source;
    uint64_t origin; /* what the file's own offsets count from */
    pc_table listed;
    pc_scan scan;
    pc_object trailer; /* in `lasting` */
    pc_object root;    /* the catalog, as the trailer names it or as it was found */
    pc_security security;
    bool unlocked; /* the file is known to be plain, or its key is at hand */
    PC_VECTOR(pc_page_entry) pages;
    pc_arena lasting; /* lives as long as the file */

    pc_arena recent;     /* the objects that were parsed since it was last dropped */
    pc_map cache;        /* those objects, by number */
    size_t recent_mark;  /* the size of `recent` when the running call began */
    size_t largest_need; /* the most that any one call has added to `recent` */
    pc_object_streams object_streams;

    pc_object_stack parser_stack;
    pc_inflater *inflater;
    pc_buffer stages[2]; /* between the filters of a stream */
};

/* Reads an unsigned integer, after any white space. Saturates far above any true offset. */
PC_INLINE bool pc_read_unsigned(pc_lexer *lexer, uint64_t *value) {
    const uint8_t *at = lexer->at, *end = lexer->end;
    while (at < end && pc_is_space(*at)) at++;
    if (at == end || !pc_is_digit(*at)) return false;
    uint64_t sum = 0;
    for (; at < end && pc_is_digit(*at); at++)
        if (sum < UINT64_MAX >> 8) sum = sum * 10 + (uint64_t)(*at - '0');
    lexer->at = at;
    *value = sum;
    return true;
}

PC_INLINE pc_lexer pc_lexer_on(pc_bytes bytes) {
    return (pc_lexer){bytes.data, bytes.data + bytes.size};
}

/* Resumes a call that stopped at max_depth, and returns true if it did. A search can so pass an object that is nested
 * too deeply, and only a caller that needs that object fails. */
PC_INLINE bool pc_clear_depth_error(pc_budget *budget) {
    if (budget->status != PC_LIMIT_DEPTH) return false;
    budget->status = PC_OK;
    return true;
}

/* ---- objects.c ---- */

typedef struct {
    uint32_t number, generation;
    pc_object value; /* in `recent`, and not decrypted */
    bool damaged;
} pc_definition;

/* Parses the value, which may be a stream, that starts at `offset` and ends by `limit`. False if none is there.
 * The number and the generation are the caller's to set beforehand. */
bool pc_parse_value_at(pc_file *file, uint64_t offset, uint64_t limit, pc_definition *out);
/* Parses "12 0 obj" and the value after it. False unless that is object `number`; 0 stands for any. */
bool pc_parse_definition_at(pc_file *file, uint64_t offset, uint32_t number, pc_definition *out);
/* The object, or the dictionary, that `link` is or refers to. For searches: that an object is lost gives no warning. */
const pc_object *pc_peek(pc_file *file, const pc_object *link);
const pc_object *pc_peek_dict(pc_file *file, const pc_object *link);
/* Replaces `object` by a copy that lasts as long as the file. A stream is reduced to its dictionary. */
bool pc_keep_object(pc_file *file, pc_object *object);
/* Both free the cached objects, the first only if they have grown too many. No object of `recent` may be in use. */
void pc_trim_objects(pc_file *file);
void pc_drop_objects(pc_file *file);

/* ---- object_stream.c ---- */

/* Loads an object stream, which is valid until the next object is fetched. Null if object `number` is not at `offset`,
 * or the call stopped. */
const pc_object_stream *pc_object_stream_at(pc_file *file, uint64_t offset, uint32_t number);
void pc_drop_object_streams(pc_file *file);

/* ---- stream.c ---- */

/* Whether `length` bytes from `offset` lead up to the end of a stream. */
bool pc_stream_length_fits(pc_file *file, uint64_t offset, int64_t length);
/* Where the first `endstream` or `endobj` from `offset` on starts; or the size of the file. */
uint64_t pc_find_stream_end(pc_file *file, uint64_t offset);

/* ---- xref.c ---- */

/* Fills `listed` and `trailer`. False if the table is missing or cannot be read to its end. */
bool pc_read_xref(pc_file *file);

/* ---- scan.c ---- */

/* Fills `scan`, as far as that is not done; object streams wait until the file is unlocked. False if the call stopped.
 */
bool pc_scan_file(pc_file *file);

/* ---- page_tree.c ---- */

/* Fills `pages` from the tree under `root`. False if no page can be read, unless the tree says that it has none. */
bool pc_walk_page_tree(pc_file *file);
/* Fills `pages` when the trailer is of no help: looks among all objects for a catalog, and failing that for pages. */
bool pc_recover_pages(pc_file *file);
/* The node's own value for one of the inheritable keys, not resolved; null if it has none. */
const pc_object *pc_own_attribute(const pc_object *node, int key);

#endif
