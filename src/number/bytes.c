#include "number/bytes.h"

/* Compiled in, since loading one more library would show in the time for a small file. */
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t bytes_checksum(Span bytes)
{
    return XXH3_64bits(bytes.data, bytes.size);
}
