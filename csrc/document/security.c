#include "codec/crypto.h"
#include "document/file.h"

enum {
    OLDEST_REVISION = 2,
    NEWEST_REVISION = 6,
    FIRST_VERSION_WITH_FILTERS = 4,
    SHORTEST_KEY = 5,
    SLICE = 256 << 10, /* bytes decrypted between two looks at the budget */
};

/* ---- The encryption dictionary ---- */

static pc_bytes bytes_of(const pc_object *string) {
    return pc_type_of(string) == PC_STRING ? (pc_bytes){string->bytes, string->length} : (pc_bytes){NULL, 0};
}

/* The cipher of a crypt filter. Identity, like any name that is not listed, gives PC_CIPHER_NONE. */
static pc_cipher named_cipher(pc_file *file, const pc_object *filters, const char *name) {
    const pc_object *method = strcmp(name, "Identity") ? pc_get(file, pc_get(file, filters, name), "CFM") : NULL;
    if (pc_is_name(method, "V2")) return PC_CIPHER_RC4;
    if (pc_is_name(method, "AESV2")) return PC_CIPHER_AES_128;
    if (pc_is_name(method, "AESV3")) return PC_CIPHER_AES_256;
    if (method && !pc_is_name(method, "None"))
        pc_fail(file->budget, PC_ERROR_FORMAT, "the encryption method /%.40s is not supported", pc_name(method));
    return PC_CIPHER_NONE;
}

static bool check_handler(pc_file *file, const pc_object *dict) {
    const char *handler = pc_name(pc_get(file, dict, "Filter"));
    if (!*handler || strcmp(handler, "Standard") == 0) return true;
    bool public_key =
        strstr(handler, "PubSec") || strncmp(pc_name(pc_get(file, dict, "SubFilter")), "adbe.pkcs7", 10) == 0;
    return pc_fail(file->budget, PC_ERROR_FORMAT,
                   "the file is encrypted by the %ssecurity handler /%.40s, which is not supported",
                   public_key ? "public-key " : "", handler);
}

static size_t key_size_of(pc_file *file, const pc_object *dict, int64_t version, int64_t revision) {
    if (revision >= PC_FIRST_AES_256_REVISION) return PC_LONGEST_KEY;
    if (version >= FIRST_VERSION_WITH_FILTERS) return PC_MD5_SIZE;
    int64_t length = version < 2 ? 0 : pc_integer(pc_get(file, dict, "Length"), 0);
    if (length > PC_MD5_SIZE) length /= 8; /* it should count bits, but some writers count bytes */
    return (size_t)PC_MIN(PC_MAX(length, SHORTEST_KEY), PC_MD5_SIZE);
}

static bool read_encryption(pc_file *file, const pc_object *dict, int64_t version, pc_encryption *encryption) {
    int64_t revision = pc_integer(pc_get(file, dict, "R"), 0);
    if (revision < OLDEST_REVISION || revision > NEWEST_REVISION)
        return pc_fail(file->budget, PC_ERROR_FORMAT, "encryption of revision %lld is not supported",
                       (long long)revision);
    *encryption = (pc_encryption){
        .revision = revision,
        .key_size = key_size_of(file, dict, version, revision),
        .owner = bytes_of(pc_get(file, dict, "O")),
        .user = bytes_of(pc_get(file, dict, "U")),
        .owner_key = bytes_of(pc_get(file, dict, "OE")),
        .user_key = bytes_of(pc_get(file, dict, "UE")),
        .id = bytes_of(pc_at(file, pc_get(file, &file->trailer, "ID"), 0)),
        .permissions = (uint32_t)pc_integer(pc_get(file, dict, "P"), 0),
        .encrypts_metadata = pc_boolean(pc_get(file, dict, "EncryptMetadata"), true),
    };
    return pc_encryption_is_valid(encryption) ||
           pc_fail(file->budget, PC_ERROR_FORMAT, "the encryption dictionary is damaged");
}

static bool try_passwords(pc_budget *budget, const pc_encryption *encryption, const pc_input *input, uint8_t *key) {
    const char *password = input->passwords;
    for (uint32_t i = 0; i < input->password_count; i++, password += strlen(password) + 1)
        if (pc_try_password(budget, encryption, (pc_bytes){(const uint8_t *)password, strlen(password)}, key))
            return true;
    return pc_try_password(budget, encryption, (pc_bytes){NULL, 0}, key);
}

static bool find_key(pc_budget *budget, pc_encryption encryption, const pc_input *input, pc_security *security) {
    /* Writers misstate the length of the key, so the two usual lengths are tried as well. */
    const size_t sizes[] = {encryption.key_size, PC_MD5_SIZE, SHORTEST_KEY};
    for (size_t i = 0; i < (encryption.revision < PC_FIRST_AES_256_REVISION ? PC_COUNT(sizes) : 1); i++) {
        security->key_size = encryption.key_size = sizes[i];
        if ((i == 0 || sizes[i] != sizes[0]) && try_passwords(budget, &encryption, input, security->key)) return true;
    }
    return false;
}

static bool refuse_password(pc_file *file, const pc_encryption *encryption, const pc_input *input) {
    if (file->scan.cut_off && !encryption->id.size && encryption->revision < PC_FIRST_AES_256_REVISION)
        return pc_fail(file->budget, PC_ERROR_FORMAT,
                       "the file is encrypted, and cut off before the ID that its key needs");
    return input->password_count ? pc_fail(file->budget, PC_ERROR_PASSWORD_WRONG, "the password is wrong")
                                 : pc_fail(file->budget, PC_ERROR_PASSWORD_MISSING, "the file needs a password");
}

bool pc_unlock(pc_file *file, const pc_input *input) {
    file->security = (pc_security){0};
    const pc_object *link = pc_dict_find(&file->trailer, "Encrypt"), *dict = pc_peek_dict(file, link);
    if (!dict && pc_reference(link) && pc_table_get(&file->listed, link->reference).kind != PC_FREED)
        return pc_fail(file->budget, PC_ERROR_FORMAT, "the file is encrypted, but its encryption dictionary is lost");
    if (!dict) return !pc_stopped(file->budget);
    int64_t version = pc_integer(pc_get(file, dict, "V"), 0);
    pc_encryption encryption = {0};
    if (!check_handler(file, dict) || !read_encryption(file, dict, version, &encryption)) return false;

    pc_security security = {
        .encrypted = true, .encrypts_metadata = true, .for_strings = PC_CIPHER_RC4, .for_streams = PC_CIPHER_RC4};
    if (version >= FIRST_VERSION_WITH_FILTERS) {
        const pc_object *filters = pc_get(file, dict, "CF");
        security.encrypts_metadata = encryption.encrypts_metadata;
        security.for_strings = named_cipher(file, filters, pc_name(pc_get(file, dict, "StrF")));
        security.for_streams = named_cipher(file, filters, pc_name(pc_get(file, dict, "StmF")));
        const pc_object *embedded = pc_get(file, dict, "EFF");
        security.for_attachments = embedded ? named_cipher(file, filters, pc_name(embedded)) : security.for_streams;
        if (filters) security.crypt_filters = *filters;
        if (!pc_keep_object(file, &security.crypt_filters)) return false;
    } else {
        security.for_attachments = PC_CIPHER_RC4;
    }
    if (!find_key(file->budget, encryption, input, &security)) {
        /* A file may lock its attachments alone. */
        if (security.for_strings != PC_CIPHER_NONE || security.for_streams != PC_CIPHER_NONE || input->password_count)
            return refuse_password(file, &encryption, input);
        security.key_size = 0;
    }
    file->security = security;
    return !pc_stopped(file->budget);
}

/* ---- Strings and streams ---- */

typedef struct {
    pc_cipher cipher;
    uint8_t bytes[PC_LONGEST_KEY];
    size_t size;
} object_key;

/* Derives the key of one object (algorithms 1 and 1.A). */
static object_key key_for(const pc_security *security, pc_cipher cipher, uint32_t number, uint32_t generation) {
    object_key key = {cipher, {0}, PC_LONGEST_KEY};
    memcpy(key.bytes, security->key, security->key_size);
    /* A 256-bit key serves every object as it is, even where the method is misnamed AESV2. */
    if (cipher == PC_CIPHER_AES_256 || security->key_size == PC_LONGEST_KEY) return key;
    const uint8_t suffix[] = {(uint8_t)number,
                              (uint8_t)(number >> 8),
                              (uint8_t)(number >> 16),
                              (uint8_t)generation,
                              (uint8_t)(generation >> 8),
                              's',
                              'A',
                              'l',
                              'T'};
    size_t unsalted = security->key_size + sizeof suffix - strlen("sAlT");
    memcpy(key.bytes + security->key_size, suffix, sizeof suffix);
    pc_md5(key.bytes, cipher == PC_CIPHER_RC4 ? unsalted : security->key_size + sizeof suffix, key.bytes);
    key.size = cipher == PC_CIPHER_RC4 ? PC_MIN(unsalted, (size_t)PC_MD5_SIZE) : PC_MD5_SIZE;
    return key;
}

/* Decrypts in place. The data starts with the initialisation vector, and should end with padding; some writers leave
 * that out. */
static size_t decrypt_aes(pc_budget *budget, const object_key *key, uint8_t *data, size_t size) {
    if (size < 2 * PC_AES_BLOCK) return 0;
    size = size / PC_AES_BLOCK * PC_AES_BLOCK - PC_AES_BLOCK;
    pc_aes aes;
    pc_aes_init_decrypt(&aes, key->bytes, key->size, data);
    for (size_t at = 0, step; at < size && pc_tick(budget, step = PC_MIN(size - at, (size_t)SLICE)); at += step)
        pc_aes_decrypt(&aes, data + PC_AES_BLOCK + at, data + at, step);
    size_t padding = data[size - 1];
    bool padded = padding >= 1 && padding <= PC_AES_BLOCK &&
                  memcmp(data + size - padding, data + size - padding + 1, padding - 1) == 0;
    return padded ? size - padding : size;
}

static size_t decrypt(pc_budget *budget, const object_key *key, uint8_t *data, size_t size) {
    if (key->cipher != PC_CIPHER_RC4) return decrypt_aes(budget, key, data, size);
    pc_rc4 rc4;
    pc_rc4_init(&rc4, key->bytes, key->size);
    for (size_t at = 0, step; at < size && pc_tick(budget, step = PC_MIN(size - at, (size_t)SLICE)); at += step)
        pc_rc4_apply(&rc4, data + at, step);
    return size;
}

typedef struct {
    pc_file *file;
    uint32_t number, generation;
    object_key key; /* made for the first string, since most objects have none */
} string_owner;

PC_NOINLINE static void decrypt_string(string_owner *owner, pc_object *string) {
    enum { WORK_PER_STRING = 512 }; /* to set up a cipher */
    const pc_security *security = &owner->file->security;
    if (!pc_tick(owner->file->budget, WORK_PER_STRING)) return;
    if (!owner->key.size) owner->key = key_for(security, security->for_strings, owner->number, owner->generation);
    string->length = (uint32_t)decrypt(owner->file->budget, &owner->key, string->bytes, string->length);
    string->bytes[string->length] = '\0';
}

/* Recurses no deeper than the parser did. */
static void decrypt_within(string_owner *owner, pc_object *value) {
    if (value->type == PC_STREAM) value = &value->stream->dict;
    if (value->type == PC_STRING) decrypt_string(owner, value);
    for (uint32_t i = 0; value->type == PC_ARRAY && i < value->length; i++) decrypt_within(owner, &value->items[i]);
    for (uint32_t i = 0; value->type == PC_DICT && i < value->length; i++)
        decrypt_within(owner, &value->entries[i].value);
}

void pc_decrypt_strings(pc_file *file, uint32_t number, uint32_t generation, pc_object *value) {
    if (file->security.for_strings != PC_CIPHER_NONE)
        decrypt_within(&(string_owner){.file = file, .number = number, .generation = generation}, value);
}

pc_cipher pc_stream_cipher(pc_file *file, const pc_object *stream, const char *crypt_filter) {
    const pc_security *security = &file->security;
    if (crypt_filter) return named_cipher(file, &security->crypt_filters, crypt_filter);
    const pc_object *type = pc_get(file, stream, "Type");
    if (pc_is_name(type, "XRef") || (pc_is_name(type, "Metadata") && !security->encrypts_metadata))
        return PC_CIPHER_NONE;
    return pc_is_name(type, "EmbeddedFile") ? security->for_attachments : security->for_streams;
}

size_t pc_decrypt_stream(pc_file *file, pc_cipher cipher, const pc_stream *stream, uint8_t *data, size_t size) {
    if (!file->security.key_size) {
        pc_fail(file->budget, PC_ERROR_PASSWORD_MISSING, "this part of the file needs a password");
        return 0;
    }
    object_key key = key_for(&file->security, cipher, stream->number, stream->generation);
    return decrypt(file->budget, &key, data, size);
}
