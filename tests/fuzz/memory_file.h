/* A file in memory, for targets whose code takes a path. */
#ifndef PARLOR_TESTS_MEMORY_FILE_H
#define PARLOR_TESTS_MEMORY_FILE_H

#include "base/span.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    char path[32];
} MemoryFile;

static inline MemoryFile memory_file(Span content)
{
    MemoryFile file = {memfd_create("fuzz", 0)};
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    if (write(file.descriptor, content.data, content.size) != (ssize_t)content.size)
        abort();
    return file;
}

static inline size_t memory_file_size(const MemoryFile *file)
{
    return (size_t)lseek(file->descriptor, 0, SEEK_END);
}

#endif
