/* The bytes of a file: borrowed memory, or a few windows on an open file. */
#ifndef PC_DOCUMENT_SOURCE_H
#define PC_DOCUMENT_SOURCE_H

#include "base/vector.h"

typedef struct {
    pc_buffer bytes;
    uint64_t offset;   /* of the bytes in the file */
    uint64_t last_use; /* on the source's clock */
} pc_window;

typedef struct {
    pc_budget *budget;
    int fd;
    uint64_t size;
    uint64_t written, changed; /* as in pc_file_status */
    const uint8_t *whole;      /* all of the file, if it is borrowed or small */
    pc_window windows[4];      /* a page's dictionary, content, resources and fonts often lie far apart */
    uint64_t clock;
} pc_source;

bool pc_source_open(pc_source *source, pc_budget *budget, const pc_input *input);
void pc_source_close(pc_source *source);
/* False, with the call stopped, if the file has been written to since it was opened. It asks the system each time. */
bool pc_source_check(pc_source *source);
/* Frees the windows that a large stream has stretched. */
void pc_source_trim(pc_source *source);

/* At least `wanted` bytes from `offset` on, unless the file ends first; often more. They are valid until the source
 * is next used. Empty, but never null, past the end and when the call stops. */
pc_bytes pc_source_view(pc_source *source, uint64_t offset, uint64_t wanted);
/* Where `text` first starts in [from, limit); or `limit`. */
uint64_t pc_source_find(pc_source *source, uint64_t from, uint64_t limit, const char *text);

PC_INLINE bool pc_starts_with(const uint8_t *at, const uint8_t *end, const char *text) {
    return (size_t)(end - at) >= strlen(text) && memcmp(at, text, strlen(text)) == 0;
}

#endif
