/* The object graph of one file, as the layers above see it.
 *
 * Objects stay valid until the next pc_file_begin, which may drop them all so that memory does not grow with the pages
 * read. Across calls, remember object numbers, never pointers. */
#ifndef PC_DOCUMENT_DOCUMENT_H
#define PC_DOCUMENT_DOCUMENT_H

#include "base/geometry.h"
#include "base/vector.h"
#include "syntax/object.h"

typedef struct pc_file pc_file;

/* Reads the cross-reference table, unlocks the file and lists its pages. Null, with the call stopped, on failure. */
pc_file *pc_file_open(pc_budget *budget, const pc_input *input, pc_document_info *info);
void pc_file_close(pc_file *file);
/* Trims the caches. Called between calls, when no object is in use. */
void pc_file_begin(pc_file *file);
/* False, with the call stopped, if the file was written to; so the outcome does not depend on what is cached. */
bool pc_file_is_unchanged(pc_file *file);
pc_budget *pc_file_budget(const pc_file *file);

const pc_object *pc_file_trailer(pc_file *file);
const pc_object *pc_file_catalog(pc_file *file);
/* The decrypted object, never itself a reference; null if it is free, missing or unreadable. */
const pc_object *pc_file_object(pc_file *file, uint32_t number);

/* The unparsed bytes of an object, for a quick test that may spare parsing it. Empty if it is long, or not where the
 * table says. Valid until the next object is fetched. */
pc_bytes pc_file_raw_object(pc_file *file, uint32_t number);

PC_INLINE const pc_object *pc_resolve(pc_file *file, const pc_object *object) {
    return pc_type_of(object) == PC_REF ? pc_file_object(file, object->reference) : object;
}

/* Returns the resolved value of a key. `dict` is a dictionary or stream that is already resolved. */
PC_INLINE const pc_object *pc_get(pc_file *file, const pc_object *dict, const char *key) {
    return pc_resolve(file, pc_dict_find(dict, key));
}

PC_INLINE const pc_object *pc_at(pc_file *file, const pc_object *array, size_t index) {
    return index < pc_array_length(array) ? pc_resolve(file, &array->items[index]) : NULL;
}

/* These read the numbers that an array starts with. If it has too few, they return false and leave `out` alone. */
bool pc_read_numbers(pc_file *file, const pc_object *array, double *out, size_t count);
bool pc_read_box(pc_file *file, const pc_object *array, pc_box *out); /* with its corners put in order */
bool pc_read_matrix(pc_file *file, const pc_object *array, pc_matrix *out);

/* ---- Streams. Each of these appends to `out`, keeps what damaged data gives, and warns of the loss. ---- */

/* Decodes a stream. False if it is no stream, has a filter that the engine does not decode, or the call stopped. */
bool pc_stream_read(pc_file *file, const pc_object *stream, pc_buffer *out);
/* The same, but may stop once it has `wanted` bytes: a font's header costs less than the font. */
bool pc_stream_read_start(pc_file *file, const pc_object *stream, size_t wanted, pc_buffer *out);

/* The first filter of an image that the engine leaves to others: DCT, JPX, CCITTFax or JBIG2. */
typedef struct {
    const char *name; /* the filter's full name; null if the data is fully decoded */
    const pc_object *parameters;
} pc_image_filter;

bool pc_stream_read_image(pc_file *file, const pc_object *stream, pc_buffer *out, pc_image_filter *left);
/* For an inline image, whose `dict` may use the short names of keys and filters. */
bool pc_inline_read_image(pc_file *file, const pc_object *dict, pc_bytes data, pc_buffer *out, pc_image_filter *left);

/* ---- Pages. ---- */

typedef struct {
    const pc_object *dict;      /* null, after a warning, for a page that the tree counts but that cannot be read */
    const pc_object *resources; /* its own or inherited; may be null */
    pc_page_frame frame;
} pc_page_source;

/* Loads a page, and makes it the page that later warnings of this call belong to. False, with the call stopped, on
 * failure. */
bool pc_file_page(pc_file *file, uint32_t index, pc_page_source *page);
uint32_t pc_file_page_count(const pc_file *file);
/* The `object_number` of the page's frame, without the cost of reading the page. */
uint32_t pc_file_page_object(const pc_file *file, uint32_t index);

#endif
