#include "api/writer.h"

enum { LONGEST_FOLLOWED_KEY = 29 };

void pc_write_bytes(pc_writer *to, const void *data, size_t size) {
    pc_buffer_append(to->budget, to->out, data, size);
}

static void write_tag(pc_writer *to, pc_tag tag) {
    pc_vector_push(to->budget, to->out, (uint8_t)tag);
}

void pc_write_counted(pc_writer *to, pc_tag tag, uint32_t count) {
    write_tag(to, tag);
    pc_write_bytes(to, &count, sizeof count);
}

static bool is_followed(const pc_writer *to, const pc_object *key) {
    char spaced[LONGEST_FOLLOWED_KEY + 3] = " ";
    if (!to->follow || key->length > LONGEST_FOLLOWED_KEY) return false;
    memcpy(spaced + 1, key->bytes, key->length);
    spaced[key->length + 1] = ' ';
    return strstr(to->follow, spaced) != NULL;
}

/* Recurses no deeper than the parser did. */
void pc_write_value(pc_writer *to, const pc_object *value, bool followed) {
    if (!pc_tick(to->budget, sizeof *value)) return;
    switch (pc_type_of(value)) {
    case PC_NULL: write_tag(to, PC_TAG_NULL); break;
    case PC_BOOL: write_tag(to, value->boolean ? PC_TAG_TRUE : PC_TAG_FALSE); break;
    case PC_INT:
        write_tag(to, PC_TAG_INTEGER);
        pc_write_bytes(to, &value->integer, sizeof value->integer);
        break;
    case PC_REAL:
        write_tag(to, PC_TAG_REAL);
        pc_write_bytes(to, &value->real, sizeof value->real);
        break;
    case PC_NAME:
    case PC_STRING:
        pc_write_counted(to, value->type == PC_NAME ? PC_TAG_NAME : PC_TAG_STRING, value->length);
        pc_write_bytes(to, value->bytes, value->length);
        break;
    case PC_ARRAY:
        pc_write_counted(to, PC_TAG_ARRAY, value->length);
        for (uint32_t i = 0; i < value->length; i++) pc_write_value(to, &value->items[i], followed);
        break;
    case PC_DICT:
        pc_write_counted(to, PC_TAG_DICT, value->length);
        for (const pc_entry *entry = value->entries; entry < value->entries + value->length; entry++) {
            bool refers = entry->value.type == PC_REF || entry->value.type == PC_ARRAY;
            pc_write_value(to, &entry->key, false);
            pc_write_value(to, &entry->value, refers && is_followed(to, &entry->key));
        }
        break;
    case PC_REF:
        pc_write_counted(to, PC_TAG_REFERENCE, value->reference);
        if (followed && value->reference) pc_vector_push(to->budget, &to->pending, value->reference);
        break;
    case PC_STREAM:
        pc_write_counted(to, PC_TAG_STREAM, value->stream->number);
        pc_write_value(to, &value->stream->dict, false);
        break;
    }
}
