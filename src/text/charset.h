/* Decoding the 8-bit character sets of files that are not Unicode. */
#ifndef PARLOR_TEXT_CHARSET_H
#define PARLOR_TEXT_CHARSET_H

#include "base/buffer.h"

#include <iconv.h>

/* Set `name` and zero the rest; the converter is opened when first needed. */
typedef struct {
    const char *name; /* one that iconv knows, such as "CP1252", or "ANSEL" */
    iconv_t converter;
    bool open;
} Charset;

/* Appends `bytes` as UTF-8. A byte that the set leaves undefined becomes U+FFFD. */
parlor_status charset_decode(Charset *charset, Buffer *out, Span bytes, parlor_error *error);

void charset_close(Charset *charset);

#endif
