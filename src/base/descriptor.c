#include "base/descriptor.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static bool may_retry(int descriptor, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1);
    return true;
}

bool descriptor_read(int descriptor, char *into, size_t room, size_t *count)
{
    ssize_t size;
    while ((size = read(descriptor, into, room)) < 0) {
        if (!may_retry(descriptor, POLLIN))
            return false;
    }
    *count = (size_t)size;
    return true;
}

bool descriptor_write_all(int descriptor, Span bytes)
{
    while (bytes.size > 0) {
        ssize_t written = write(descriptor, bytes.data, bytes.size);
        if (written >= 0)
            bytes = span_from(bytes, (size_t)written);
        else if (!may_retry(descriptor, POLLOUT))
            return false;
    }
    return true;
}

bool descriptor_is_on(int descriptor, const struct stat *file)
{
    struct stat opened;
    return S_ISREG(file->st_mode) && fstat(descriptor, &opened) == 0 &&
           opened.st_dev == file->st_dev && opened.st_ino == file->st_ino;
}
