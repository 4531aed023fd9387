/* PDF objects (ISO 32000-2, 7.3). They live in an arena. Every getter accepts null and objects of the wrong type;
 * none here follows references: see document/document.h for those that do. */
#ifndef PC_SYNTAX_OBJECT_H
#define PC_SYNTAX_OBJECT_H

#include <stdbool.h>
#include <string.h>

#include "base/platform.h"
#include "pdfcore.h"

typedef enum { PC_NULL, PC_BOOL, PC_INT, PC_REAL, PC_NAME, PC_STRING, PC_ARRAY, PC_DICT, PC_REF, PC_STREAM } pc_type;

typedef struct pc_object pc_object;
typedef struct pc_entry pc_entry;
typedef struct pc_stream pc_stream;

struct pc_object {
    pc_type type;
    uint32_t length; /* bytes, items or entries */
    union {
        bool boolean;
        int64_t integer;
        double real;
        uint8_t *bytes; /* of a name or string, with a NUL after them */
        pc_object *items;
        pc_entry *entries;  /* sorted by key if there are more than PC_UNSORTED_ENTRIES */
        uint32_t reference; /* the object number; generations are not told apart */
        pc_stream *stream;
    };
};

struct pc_entry {
    pc_object key, value;
};

struct pc_stream {
    pc_object dict;
    uint64_t offset;             /* of the data in the file */
    uint32_t number, generation; /* of the stream's object */
};

enum { PC_UNSORTED_ENTRIES = 24 };

PC_INLINE pc_type pc_type_of(const pc_object *object) {
    return object ? object->type : PC_NULL;
}

PC_INLINE bool pc_is_number(const pc_object *object) {
    return pc_type_of(object) == PC_INT || pc_type_of(object) == PC_REAL;
}

PC_INLINE double pc_number(const pc_object *object, double fallback) {
    return !pc_is_number(object) ? fallback : object->type == PC_INT ? (double)object->integer : object->real;
}

/* The value of an integer, or of a real cut to its whole part; otherwise `fallback`. */
PC_INLINE int64_t pc_integer(const pc_object *object, int64_t fallback) {
    if (pc_type_of(object) == PC_INT) return object->integer;
    return pc_type_of(object) == PC_REAL && object->real > -1e15 && object->real < 1e15 ? (int64_t)object->real
                                                                                        : fallback;
}

PC_INLINE bool pc_boolean(const pc_object *object, bool fallback) {
    return pc_type_of(object) == PC_BOOL ? object->boolean : fallback;
}

/* The name's text, or "". */
PC_INLINE const char *pc_name(const pc_object *object) {
    return pc_type_of(object) == PC_NAME ? (const char *)object->bytes : "";
}

PC_INLINE bool pc_is_name(const pc_object *object, const char *name) {
    return pc_type_of(object) == PC_NAME && object->length == strlen(name) &&
           memcmp(object->bytes, name, strlen(name)) == 0;
}

PC_INLINE uint32_t pc_array_length(const pc_object *array) {
    return pc_type_of(array) == PC_ARRAY ? array->length : 0;
}

/* The object number that a reference names, or 0. */
PC_INLINE uint32_t pc_reference(const pc_object *object) {
    return pc_type_of(object) == PC_REF ? object->reference : 0;
}

/* The dictionary itself, a stream's dictionary, or null. */
PC_INLINE const pc_object *pc_dict_of(const pc_object *object) {
    return pc_type_of(object) == PC_DICT ? object : pc_type_of(object) == PC_STREAM ? &object->stream->dict : NULL;
}

/* The value under a key of a dictionary or stream, or null. Of two equal keys the later one counts. */
const pc_object *pc_dict_lookup(const pc_object *dict, const void *key, size_t length);

PC_INLINE const pc_object *pc_dict_find(const pc_object *dict, const char *key) {
    return pc_dict_lookup(dict, key, strlen(key));
}

/* Puts the entries of a new dictionary in the order that pc_dict_lookup needs. */
void pc_dict_sort(pc_object *dict);

#endif
