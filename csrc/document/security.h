/* The standard security handler (ISO 32000-2, 7.6). */
#ifndef PC_DOCUMENT_SECURITY_H
#define PC_DOCUMENT_SECURITY_H

#include "document/document.h"
#include "document/password.h"

typedef enum { PC_CIPHER_NONE, PC_CIPHER_RC4, PC_CIPHER_AES_128, PC_CIPHER_AES_256 } pc_cipher;

typedef struct {
    bool encrypted; /* the rest is zero if not */
    bool encrypts_metadata;
    pc_cipher for_strings, for_streams, for_attachments;
    pc_object crypt_filters; /* the CF dictionary, kept for streams that name a filter of their own */
    uint8_t key[PC_LONGEST_KEY];
    size_t key_size; /* 0 if only attachments are encrypted, and no password was given */
} pc_security;

/* Sets the file's security from its trailer. False, with the call stopped, if no password fits. */
bool pc_unlock(pc_file *file, const pc_input *input);

/* Decrypts, in place, all strings within the value of an object. */
void pc_decrypt_strings(pc_file *file, uint32_t number, uint32_t generation, pc_object *value);
/* Chooses a stream's cipher. `crypt_filter` is the name that its Crypt filter gives, or null if it has none. */
pc_cipher pc_stream_cipher(pc_file *file, const pc_object *stream, const char *crypt_filter);
/* Decrypts a stream's data in place, and returns the size of the plain data. */
size_t pc_decrypt_stream(pc_file *file, pc_cipher cipher, const pc_stream *stream, uint8_t *data, size_t size);

#endif
