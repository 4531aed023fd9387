#include "document/password.h"

#include "codec/crypto.h"

enum {
    PADDED_SIZE = 32, /* of a password, and of O and U, up to revision 4 */
    MD5_ROUNDS = 50,
    RC4_ROUNDS = 20,
    LONGEST_PASSWORD = 127, /* from revision 5 on, where O and U are a hash and two salts */
    SALT_SIZE = 8,
    SALTED_HASH_SIZE = PC_SHA256_SIZE + 2 * SALT_SIZE,
    REPEATS = 64,
    FEWEST_HASH_ROUNDS = 64,
    LONGEST_SEQUENCE = LONGEST_PASSWORD + PC_SHA512_SIZE + SALTED_HASH_SIZE,
};

static const uint8_t PADDING[PADDED_SIZE] = {0x28, 0xBF, 0x4E, 0x5E, 0x4E, 0x75, 0x8A, 0x41, 0x64, 0x00, 0x4E,
                                             0x56, 0xFF, 0xFA, 0x01, 0x08, 0x2E, 0x2E, 0x00, 0xB6, 0xD0, 0x68,
                                             0x3E, 0x80, 0x2F, 0x0C, 0xA9, 0xFE, 0x64, 0x53, 0x69, 0x7A};

static uint8_t *put(uint8_t *out, const void *data, size_t size) {
    if (size) memcpy(out, data, size);
    return out + size;
}

/* ---- Revisions 2 to 4 ---- */

static bool md5_of_parts(pc_budget *budget, const pc_bytes *parts, size_t count, uint8_t digest[PC_MD5_SIZE]) {
    pc_buffer whole = {0};
    for (size_t i = 0; i < count; i++) pc_buffer_append(budget, &whole, parts[i].data, parts[i].size);
    pc_md5(whole.items, whole.count, digest);
    pc_vector_free(budget, &whole);
    return !pc_stopped(budget);
}

/* Encrypts or decrypts with the rounds of RC4. They only add key streams, so their order does not matter. */
static void apply_rc4_rounds(const pc_encryption *encryption, const uint8_t *key, uint8_t *data, size_t size) {
    for (int round = 0; round < (encryption->revision >= 3 ? RC4_ROUNDS : 1); round++) {
        uint8_t round_key[PC_MD5_SIZE];
        for (size_t i = 0; i < encryption->key_size; i++) round_key[i] = (uint8_t)(key[i] ^ round);
        pc_rc4 rc4;
        pc_rc4_init(&rc4, round_key, encryption->key_size);
        pc_rc4_apply(&rc4, data, size);
    }
}

/* Tries a password as the user's (algorithms 2 and 4 to 6). */
static bool try_as_user(pc_budget *budget, const pc_encryption *encryption, const uint8_t padded[PADDED_SIZE],
                        uint8_t *key) {
    uint32_t p = encryption->permissions;
    const uint8_t permissions[] = {(uint8_t)p, (uint8_t)(p >> 8), (uint8_t)(p >> 16), (uint8_t)(p >> 24)};
    static const uint8_t plain_metadata[] = {0xFF, 0xFF, 0xFF, 0xFF};
    const pc_bytes parts[] = {
        {padded, PADDED_SIZE},
        {encryption->owner.data, PADDED_SIZE},
        {permissions, sizeof permissions},
        encryption->id,
        {plain_metadata, encryption->revision >= 4 && !encryption->encrypts_metadata ? sizeof plain_metadata : 0},
    };
    if (!md5_of_parts(budget, parts, PC_COUNT(parts), key)) return false;
    for (int round = 0; encryption->revision >= 3 && round < MD5_ROUNDS; round++)
        pc_md5(key, encryption->key_size, key);

    uint8_t proof[PC_MD5_SIZE]; /* the first half of U says enough */
    memcpy(proof, PADDING, sizeof proof);
    if (encryption->revision >= 3 &&
        !md5_of_parts(budget, (pc_bytes[]){{PADDING, PADDED_SIZE}, encryption->id}, 2, proof))
        return false;
    apply_rc4_rounds(encryption, key, proof, sizeof proof);
    return memcmp(proof, encryption->user.data, sizeof proof) == 0;
}

/* Tries a password as the owner's (algorithm 7): O is the user's password, encrypted with the owner's. */
static bool try_as_owner(pc_budget *budget, const pc_encryption *encryption, const uint8_t padded[PADDED_SIZE],
                         size_t rehashed, uint8_t *key) {
    uint8_t owner_key[PC_MD5_SIZE], user_password[PADDED_SIZE];
    pc_md5(padded, PADDED_SIZE, owner_key);
    for (int round = 0; encryption->revision >= 3 && round < MD5_ROUNDS; round++)
        pc_md5(owner_key, rehashed, owner_key);
    memcpy(user_password, encryption->owner.data, PADDED_SIZE);
    apply_rc4_rounds(encryption, owner_key, user_password, PADDED_SIZE);
    return try_as_user(budget, encryption, user_password, key);
}

static bool try_with_md5(pc_budget *budget, const pc_encryption *encryption, pc_bytes password, uint8_t *key) {
    uint8_t padded[PADDED_SIZE];
    size_t size = PC_MIN(password.size, (size_t)PADDED_SIZE);
    put(put(padded, password.data, size), PADDING, PADDED_SIZE - size);
    /* The standard rehashes the whole digest, but some writers only as much of it as makes the key. */
    return try_as_user(budget, encryption, padded, key) || try_as_owner(budget, encryption, padded, PC_MD5_SIZE, key) ||
           (encryption->key_size < PC_MD5_SIZE && try_as_owner(budget, encryption, padded, encryption->key_size, key));
}

/* ---- Revisions 5 and 6 ---- */

/* Algorithm 2.B, of which revision 5 has only the first step. The result is the first 32 bytes of `hash`. */
static void hash_password(const pc_encryption *encryption, pc_bytes password, const uint8_t *salt, pc_bytes user,
                          uint8_t hash[PC_SHA512_SIZE]) {
    uint8_t text[REPEATS * LONGEST_SEQUENCE];
    uint8_t *end = put(put(put(text, password.data, password.size), salt, SALT_SIZE), user.data, user.size);
    pc_sha256(text, (size_t)(end - text), hash);
    size_t hash_size = PC_SHA256_SIZE;
    for (int rounds = 1; encryption->revision > PC_FIRST_AES_256_REVISION; rounds++) {
        end = text;
        for (int i = 0; i < REPEATS; i++)
            end = put(put(put(end, password.data, password.size), hash, hash_size), user.data, user.size);
        size_t size = (size_t)(end - text);
        pc_aes aes;
        pc_aes_init_encrypt(&aes, hash, PC_AES_BLOCK, hash + PC_AES_BLOCK);
        pc_aes_encrypt(&aes, text, text, size);
        unsigned sum = 0; /* modulo 3, a number equals the sum of its bytes */
        for (int i = 0; i < PC_AES_BLOCK; i++) sum += text[i];
        switch (sum % 3) {
        case 0: pc_sha256(text, size, hash), hash_size = PC_SHA256_SIZE; break;
        case 1: pc_sha384(text, size, hash), hash_size = PC_SHA384_SIZE; break;
        default: pc_sha512(text, size, hash), hash_size = PC_SHA512_SIZE;
        }
        if (rounds >= FEWEST_HASH_ROUNDS && end[-1] <= rounds - 32) break;
    }
}

/* Tries a password as the user's or the owner's (algorithm 2.A). */
static bool try_with_sha(const pc_encryption *encryption, pc_bytes password, bool as_owner, uint8_t *key) {
    const uint8_t *proof = (as_owner ? encryption->owner : encryption->user).data, *salts = proof + PC_SHA256_SIZE;
    pc_bytes user = {encryption->user.data, as_owner ? SALTED_HASH_SIZE : 0};
    password.size = PC_MIN(password.size, (size_t)LONGEST_PASSWORD);
    uint8_t hash[PC_SHA512_SIZE];
    hash_password(encryption, password, salts, user, hash);
    if (memcmp(hash, proof, PC_SHA256_SIZE) != 0) return false;
    hash_password(encryption, password, salts + SALT_SIZE, user, hash);
    pc_aes aes;
    pc_aes_init_decrypt(&aes, hash, PC_SHA256_SIZE, (uint8_t[PC_AES_BLOCK]){0});
    pc_aes_decrypt(&aes, (as_owner ? encryption->owner_key : encryption->user_key).data, key, PC_LONGEST_KEY);
    return true;
}

bool pc_encryption_is_valid(const pc_encryption *encryption) {
    if (encryption->revision < PC_FIRST_AES_256_REVISION)
        return encryption->owner.size >= PADDED_SIZE && encryption->user.size >= PC_MD5_SIZE;
    return PC_MIN(encryption->owner.size, encryption->user.size) >= SALTED_HASH_SIZE &&
           PC_MIN(encryption->owner_key.size, encryption->user_key.size) >= PC_LONGEST_KEY;
}

bool pc_try_password(pc_budget *budget, const pc_encryption *encryption, pc_bytes password,
                     uint8_t key[PC_LONGEST_KEY]) {
    if (!pc_budget_check(budget)) return false;
    if (encryption->revision < PC_FIRST_AES_256_REVISION) return try_with_md5(budget, encryption, password, key);
    return try_with_sha(encryption, password, false, key) || try_with_sha(encryption, password, true, key);
}
