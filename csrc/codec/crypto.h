/* The ciphers and digests that the standard security handler needs. They only ever read files, so none of them is
 * constant-time. */
#ifndef PC_CODEC_CRYPTO_H
#define PC_CODEC_CRYPTO_H

#include <stddef.h>
#include <stdint.h>

enum { PC_MD5_SIZE = 16, PC_SHA256_SIZE = 32, PC_SHA384_SIZE = 48, PC_SHA512_SIZE = 64, PC_AES_BLOCK = 16 };

/* `digest` may overlap `data`. */
void pc_md5(const uint8_t *data, size_t size, uint8_t digest[PC_MD5_SIZE]);
void pc_sha256(const uint8_t *data, size_t size, uint8_t digest[PC_SHA256_SIZE]);
void pc_sha384(const uint8_t *data, size_t size, uint8_t digest[PC_SHA384_SIZE]);
void pc_sha512(const uint8_t *data, size_t size, uint8_t digest[PC_SHA512_SIZE]);

typedef struct {
    uint8_t permutation[256];
    uint8_t i, j;
} pc_rc4;

void pc_rc4_init(pc_rc4 *rc4, const uint8_t *key, size_t key_size);
/* Encrypts or decrypts in place, going on from the last call. */
void pc_rc4_apply(pc_rc4 *rc4, uint8_t *data, size_t size);

/* AES in CBC mode, for one direction. Keys have 16 or 32 bytes. */
typedef struct {
    uint32_t round_keys[60];
    uint32_t chain[4]; /* the last block of cipher text */
    size_t rounds;
} pc_aes;

void pc_aes_init_encrypt(pc_aes *aes, const uint8_t *key, size_t key_size, const uint8_t iv[PC_AES_BLOCK]);
void pc_aes_init_decrypt(pc_aes *aes, const uint8_t *key, size_t key_size, const uint8_t iv[PC_AES_BLOCK]);
/* Both go on from the last call, take whole blocks, and know nothing of padding. `out` may lie at or below `in`. */
void pc_aes_encrypt(pc_aes *aes, const uint8_t *in, uint8_t *out, size_t size);
void pc_aes_decrypt(pc_aes *aes, const uint8_t *in, uint8_t *out, size_t size);

#endif
