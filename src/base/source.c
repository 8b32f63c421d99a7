#include "base/source.h"

#include "base/array.h"
#include "base/descriptor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

static parlor_status read_descriptor(Source *source, char *into, size_t room, size_t *count,
                                     parlor_error *error)
{
    return descriptor_read(source->descriptor, into, room, count)
               ? PARLOR_OK
               : error_system(error, source->name, "read");
}

static void close_descriptor(Source *source)
{
    close(source->descriptor);
}

parlor_status source_open(Source *source, const char *path, parlor_error *error)
{
    *source = (Source){.name = path, .read = read_descriptor, .descriptor = STDIN_FILENO};
    if (strcmp(path, "-") == 0) {
        source->name = "standard input";
        return PARLOR_OK;
    }
    source->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor < 0)
        return error_system(error, path, "open");
    source->close = close_descriptor;
    return PARLOR_OK;
}

Source source_from_memory(const char *name, Span bytes)
{
    return (Source){.name = name, .descriptor = -1, .pending = bytes};
}

parlor_status source_read(Source *source, char *into, size_t room, size_t *count,
                          parlor_error *error)
{
    *count = size_min(room, source->pending.size);
    if (*count == 0)
        return source->read ? source->read(source, into, room, count, error) : PARLOR_OK;
    memcpy(into, source->pending.data, *count);
    source->pending = span_from(source->pending, *count);
    return PARLOR_OK;
}

static parlor_status read_ahead(Source *source, size_t wanted, parlor_error *error)
{
    Buffer ahead = {0};
    if (!buffer_reserve(&ahead, wanted))
        return error_memory(error);
    parlor_status status = PARLOR_OK;
    size_t count = 1;
    while (status == PARLOR_OK && count > 0 && ahead.size < wanted) {
        status = source_read(source, ahead.data + ahead.size, wanted - ahead.size, &count, error);
        ahead.size += count;
    }
    /* A terminal would wait for a second end of input. */
    if (status == PARLOR_OK && count == 0)
        source->read = NULL;
    buffer_free(&source->peeked);
    source->peeked = ahead;
    source->pending = buffer_span(&ahead);
    return status;
}

parlor_status source_peek(Source *source, size_t wanted, Span *bytes, parlor_error *error)
{
    if (source->read && source->pending.size < wanted)
        TRY(read_ahead(source, wanted, error));
    *bytes = (Span){source->pending.data, size_min(wanted, source->pending.size)};
    return PARLOR_OK;
}

parlor_status source_too_large(const Source *source, size_t limit, parlor_error *error)
{
    return error_at(error, PARLOR_ERROR_LIMIT, source->name, 0,
                    "the file is larger than the limit of %zu MiB", limit >> 20);
}

parlor_status source_check_size(const Source *source, size_t limit, parlor_error *error)
{
    struct stat file;
    if (source->descriptor >= 0 && fstat(source->descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
        (uint64_t)file.st_size > limit)
        return source_too_large(source, limit, error);
    return PARLOR_OK;
}

parlor_status source_read_all(Source *source, size_t limit, Buffer *into, parlor_error *error)
{
    TRY(source_check_size(source, limit, error));
    for (size_t total = 0; total <= limit;) {
        size_t count;
        if (!buffer_reserve(into, READ_SIZE))
            return error_memory(error);
        TRY(source_read(source, into->data + into->size, READ_SIZE, &count, error));
        if (count == 0)
            return PARLOR_OK;
        into->size += count;
        total += count;
    }
    return source_too_large(source, limit, error);
}

void source_close(Source *source)
{
    if (source->close)
        source->close(source);
    buffer_free(&source->peeked);
    *source = source_from_memory(source->name, SPAN(""));
}
