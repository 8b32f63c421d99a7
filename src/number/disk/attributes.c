#include "number/disk/attributes.h"

#include <errno.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char capabilities_name[] = "security.capability";
static const char acl_name[] = "system.posix_acl_access";

typedef struct {
    char names[XATTR_LIST_MAX];
    char value[XATTR_SIZE_MAX];
} Scratch;

static bool copy_extended(int from, int to, Scratch *scratch)
{
    /* The copy may have inherited an ACL from its folder. */
    (void)fremovexattr(to, acl_name);
    ssize_t names_size = flistxattr(from, scratch->names, sizeof scratch->names);
    if (names_size < 0)
        return errno == ENOTSUP;
    int refusal = 0;
    for (char *name = scratch->names; name < scratch->names + names_size;
         name += strlen(name) + 1) {
        ssize_t size = fgetxattr(from, name, scratch->value, sizeof scratch->value);
        if (size < 0 || fsetxattr(to, name, scratch->value, (size_t)size, 0) != 0)
            refusal = errno;
    }
    errno = refusal;
    return refusal == 0;
}

parlor_status attributes_copy(const File *original, const File *copy, bool must_match,
                              parlor_error *error)
{
    const struct stat *wanted = &original->opened;
    mode_t mode = wanted->st_mode & ALLPERMS;
    /* The owner goes first, because changing it clears privileges. */
    if (fchown(copy->descriptor, wanted->st_uid, wanted->st_gid) != 0) {
        if (must_match)
            return error_system(error, original->path, "give a copy the same owner");
        mode &= (mode_t) ~(S_ISUID | S_ISGID);
        if (fchown(copy->descriptor, (uid_t)-1, wanted->st_gid) != 0)
            mode &= (mode_t)~S_IRWXG;
    }
    Scratch *scratch = malloc(sizeof *scratch);
    if (!scratch)
        return error_memory(error);
    parlor_status status = PARLOR_OK;
    if (!copy_extended(original->descriptor, copy->descriptor, scratch) && must_match)
        status = error_system(error, original->path, "give a copy the same extended attributes");
    free(scratch);
    if (status == PARLOR_OK && fchmod(copy->descriptor, mode) != 0 && must_match)
        status = error_system(error, original->path, "give a copy the same mode");
    return status;
}

Privileges privileges_read(const File *file)
{
    Privileges privileges;
    privileges.capabilities_size =
        fgetxattr(file->descriptor, capabilities_name, privileges.capabilities,
                  sizeof privileges.capabilities);
    return privileges;
}

bool privileges_restore(const File *file, const Privileges *privileges)
{
    bool restored = privileges->capabilities_size <= 0 ||
                    fsetxattr(file->descriptor, capabilities_name, privileges->capabilities,
                              (size_t)privileges->capabilities_size, 0) == 0;
    mode_t mode = file->opened.st_mode;
    if (!(mode & (S_ISUID | S_ISGID)))
        return restored;
    struct stat now;
    (void)fchmod(file->descriptor, mode & ALLPERMS);
    return fstat(file->descriptor, &now) == 0 && now.st_mode == mode && restored;
}
