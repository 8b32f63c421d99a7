#include "text/charset.h"

#include "text/utf8.h"

#include <errno.h>

enum { ANSEL_FIRST = 0xA0, ANSEL_FIRST_ACCENT = 0xE0, LONGEST_EXPANSION = 4 };

/* ANSI Z39.47 from 0xA0 up, with the additions of GEDCOM 5.5.1 and MARC 21. iconv lacks it. */
static const uint16_t ansel[96] = {
    0,      0x0141, 0x00D8, 0x0110, 0x00DE, 0x00C6, 0x0152, 0x02B9, 0x00B7, 0x266D, 0x00AE, 0x00B1,
    0x01A0, 0x01AF, 0x02BC, 0,      0x02BB, 0x0142, 0x00F8, 0x0111, 0x00FE, 0x00E6, 0x0153, 0x02BA,
    0x0131, 0x00A3, 0x00F0, 0,      0x01A1, 0x01B0, 0x25A1, 0x25A0, 0x00B0, 0x2113, 0x2117, 0x00A9,
    0x266F, 0x00BF, 0x00A1, 0x00DF, 0x20AC, 0,      0,      0,      0,      0x0065, 0x006F, 0x00DF,
    0,      0,      0,      0,      0,      0,      0,      0,      0,      0,      0,      0,
    0,      0,      0,      0,      0x0309, 0x0300, 0x0301, 0x0302, 0x0303, 0x0304, 0x0306, 0x0307,
    0x0308, 0x030C, 0x030A, 0xFE20, 0xFE21, 0x0315, 0x030B, 0x0310, 0x0327, 0x0328, 0x0323, 0x0324,
    0x0325, 0x0333, 0x0332, 0x0326, 0x031C, 0x032E, 0xFE22, 0xFE23, 0x0338, 0,      0x0313, 0,
};

static void add_ansel_byte(Buffer *out, char byte)
{
    unsigned char code = (unsigned char)byte;
    int32_t character = code >= ANSEL_FIRST ? ansel[code - ANSEL_FIRST] : 0;
    utf8_add(out, code < 0x80 ? code : character ? character : UTF8_REPLACEMENT);
}

/* ANSEL writes accents before their letter, and Unicode after it. */
static void decode_ansel(Buffer *out, Span bytes)
{
    for (size_t start = 0, letter = 0; start < bytes.size; start = ++letter) {
        while (letter < bytes.size && (unsigned char)bytes.data[letter] >= ANSEL_FIRST_ACCENT)
            letter++;
        if (letter < bytes.size)
            add_ansel_byte(out, bytes.data[letter]);
        for (size_t accent = start; accent < letter; accent++)
            add_ansel_byte(out, bytes.data[accent]);
    }
}

static void decode_with_iconv(iconv_t converter, Buffer *out, Span bytes)
{
    /* iconv does not write to its input, but its prototype does not say so. */
    char *from;
    memcpy(&from, &bytes.data, sizeof from);
    size_t left = bytes.size;
    while (left > 0 && buffer_reserve(out, left * LONGEST_EXPANSION)) {
        char *to = out->data + out->size;
        size_t room = out->capacity - out->size;
        bool stopped = iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG;
        /* Some sets hold a letter back to see whether an accent follows. */
        iconv(converter, NULL, NULL, &to, &room);
        out->size = (size_t)(to - out->data);
        if (stopped) {
            utf8_add(out, UTF8_REPLACEMENT);
            from++;
            left--;
        }
    }
}

parlor_status charset_decode(Charset *charset, Buffer *out, Span bytes, parlor_error *error)
{
    if (strcmp(charset->name, "ANSEL") == 0) {
        decode_ansel(out, bytes);
        return buffer_status(out, error);
    }
    if (!charset->open) {
        charset->converter = iconv_open("UTF-8", charset->name);
        if ((intptr_t)charset->converter == -1)
            return error_set(error, PARLOR_ERROR_SYSTEM, "cannot load the character set %s",
                             charset->name);
        charset->open = true;
    }
    decode_with_iconv(charset->converter, out, bytes);
    return buffer_status(out, error);
}

void charset_close(Charset *charset)
{
    if (charset->open)
        iconv_close(charset->converter);
    charset->open = false;
}
