/* The parts of a file's path. A NULL path has none. */
#ifndef PARLOR_BASE_PATH_H
#define PARLOR_BASE_PATH_H

#include "base/span.h"

/* "tree.ged" for "old/tree.ged". */
static inline Span path_file_name(const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    return span_of(slash ? slash + 1 : path);
}

/* "tree" for "old/tree.ged". */
static inline Span path_stem(const char *path)
{
    Span name = path_file_name(path);
    const char *dot = strrchr(name.data, '.');
    return dot && dot != name.data ? span_slice(name, 0, (size_t)(dot - name.data)) : name;
}

/* "ged" for "old/tree.ged". */
static inline Span path_extension(const char *path)
{
    Span name = path_file_name(path);
    size_t stem = path_stem(path).size;
    return span_from(name, stem + (stem < name.size));
}

/* `extensions` is as for span_is_among(). */
static inline bool path_has_extension(const char *path, const char *extensions)
{
    return span_is_among(path_extension(path), extensions);
}

#endif
