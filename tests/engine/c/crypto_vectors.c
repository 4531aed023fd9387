/* Prints, in hexadecimal, what one cipher or digest makes of hexadecimal arguments: ALGORITHM DATA [KEY [IV]]. */
#include <stdio.h>
#include <string.h>

#include "codec/crypto.h"

static size_t from_hex(const char *text, uint8_t *out, size_t room) {
    size_t size = 0;
    while (size < room && sscanf(text + 2 * size, "%2hhx", &out[size]) == 1) size++;
    return size;
}

int main(int count, char **arguments) {
    if (count < 3) return 2;
    const char *name = arguments[1];
    uint8_t data[1024], key[32], iv[PC_AES_BLOCK] = {0};
    size_t size = from_hex(arguments[2], data, sizeof data);
    size_t key_size = count > 3 ? from_hex(arguments[3], key, sizeof key) : 0;
    if (count > 4) from_hex(arguments[4], iv, sizeof iv);
    pc_rc4 rc4;
    pc_aes aes;
    if (strcmp(name, "md5") == 0) pc_md5(data, size, data), size = PC_MD5_SIZE;
    if (strcmp(name, "sha256") == 0) pc_sha256(data, size, data), size = PC_SHA256_SIZE;
    if (strcmp(name, "sha384") == 0) pc_sha384(data, size, data), size = PC_SHA384_SIZE;
    if (strcmp(name, "sha512") == 0) pc_sha512(data, size, data), size = PC_SHA512_SIZE;
    if (strcmp(name, "rc4") == 0) pc_rc4_init(&rc4, key, key_size), pc_rc4_apply(&rc4, data, size);
    if (strcmp(name, "encrypt") == 0)
        pc_aes_init_encrypt(&aes, key, key_size, iv), pc_aes_encrypt(&aes, data, data, size);
    if (strcmp(name, "decrypt") == 0)
        pc_aes_init_decrypt(&aes, key, key_size, iv), pc_aes_decrypt(&aes, data, data, size);
    for (size_t i = 0; i < size; i++) printf("%02x", data[i]);
    return 0;
}
