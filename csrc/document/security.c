#include "document/file.h"

bool pc_unlock(pc_file *file, const pc_input *input) {
    (void)input;
    return !pc_dict_of(pc_get(file, &file->trailer, "Encrypt")) ||
           pc_fail(file->budget, PC_ERROR_FORMAT, "encrypted files are not supported");
}

void pc_decrypt_strings(const pc_security *security, uint32_t number, uint32_t generation, pc_object *value) {
    (void)security, (void)number, (void)generation, (void)value;
}

pc_cipher pc_stream_cipher(pc_file *file, const pc_object *stream, const char *crypt_filter) {
    (void)file, (void)stream, (void)crypt_filter;
    return PC_CIPHER_NONE;
}

size_t pc_decrypt_stream(pc_file *file, pc_cipher cipher, const pc_stream *stream, uint8_t *data, size_t size) {
    (void)file, (void)cipher, (void)stream, (void)data;
    return size;
}
