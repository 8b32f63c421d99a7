/* What a file has besides its bytes: owner, mode and extended attributes, among them its ACL. */
#ifndef PARLOR_NUMBER_ATTRIBUTES_H
#define PARLOR_NUMBER_ATTRIBUTES_H

#include "number/disk/file.h"

#include <sys/types.h>

/* Gives `copy` the attributes of `original`, once its bytes are written. Unless `must_match`, what
 * cannot be given is left out, along with any permission that would then reach other people. */
parlor_status attributes_copy(const File *original, const File *copy, bool must_match,
                              parlor_error *error);

/* The kernel strips a file of its set-ID bits and capabilities when it is written to. */
typedef struct {
    char capabilities[64];
    ssize_t capabilities_size;
} Privileges;

Privileges privileges_read(const File *file);

/* False if this user may not. */
bool privileges_restore(const File *file, const Privileges *privileges);

#endif
