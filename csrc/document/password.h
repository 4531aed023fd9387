/* From a password to the key of the file (ISO 32000-2, 7.6.4). */
#ifndef PC_DOCUMENT_PASSWORD_H
#define PC_DOCUMENT_PASSWORD_H

#include "base/vector.h"

enum { PC_FIRST_AES_256_REVISION = 5, PC_LONGEST_KEY = 32 };

/* What the encryption dictionary and the trailer say. */
typedef struct {
    int64_t revision;
    size_t key_size;              /* 5 to 16 bytes; 32 from revision 5 on */
    pc_bytes owner, user;         /* O and U */
    pc_bytes owner_key, user_key; /* OE and UE */
    pc_bytes id;                  /* may be empty */
    uint32_t permissions;
    bool encrypts_metadata;
} pc_encryption;

/* Whether the strings are as long as the revision needs. It must hold before a password is tried. */
bool pc_encryption_is_valid(const pc_encryption *encryption);
/* Writes the key if the password is the user's or the owner's. */
bool pc_try_password(pc_budget *budget, const pc_encryption *encryption, pc_bytes password,
                     uint8_t key[PC_LONGEST_KEY]);

#endif
