#include "family/read/gedcom_line.h"

#include "family/read/values.h"

#include <endian.h>

enum { TAG_ROOM = 8, DEEPEST_LEVEL = 999 };

static const struct {
    char name[TAG_ROOM];
    Tag tag;
} tags[] = {
    {"ADOP", TAG_ADOP},   {"ANUL", TAG_ANUL},    {"BAPM", TAG_BAPM},     {"BIRT", TAG_BIRT},
    {"BURI", TAG_BURI},   {"CHAR", TAG_CHAR},    {"CHIL", TAG_CHIL},     {"CHR", TAG_CHR},
    {"CONC", TAG_CONC},   {"DATE", TAG_DATE},    {"DEAT", TAG_DEAT},     {"DIV", TAG_DIV},
    {"FAM", TAG_FAM},     {"FAMC", TAG_FAMC},    {"FAMS", TAG_FAMS},     {"GIVN", TAG_GIVN},
    {"HEAD", TAG_HEAD},   {"HUSB", TAG_HUSB},    {"INDI", TAG_INDI},     {"MARR", TAG_MARR},
    {"NAME", TAG_NAME},   {"PEDI", TAG_PEDI},    {"PHRASE", TAG_PHRASE}, {"SEX", TAG_SEX},
    {"STAT", TAG_STAT},   {"SURN", TAG_SURN},    {"TRLR", TAG_TRLR},     {"WIFE", TAG_WIFE},
    {"_FREL", TAG_FREL},  {"_MREL", TAG_MREL},   {"_PEDI", TAG_PEDI},    {"_STAT", TAG_STAT},
    {"_MSTAT", TAG_STAT}, {"_NMR", TAG_NMR},     {"NO", TAG_NO},         {"EVEN", TAG_EVEN},
    {"TYPE", TAG_TYPE},   {"TITL", TAG_EPITHET}, {"NICK", TAG_EPITHET},  {"_MARNM", TAG_EPITHET},
};

/* Names are compared as whole words of memory. */
static Tag find_tag(Span word)
{
    if (word.size >= TAG_ROOM)
        return TAG_OTHER;
    uint64_t wanted = 0;
    for (size_t i = word.size; i-- > 0;) {
        unsigned char byte = (unsigned char)word.data[i];
        wanted = wanted << 8 | (byte >= 'a' ? byte & ~0x20U : byte);
    }
    wanted = htole64(wanted);
#pragma GCC unroll 64
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (memcmp(&wanted, tags[i].name, TAG_ROOM) == 0)
            return tags[i].tag;
    }
    return TAG_OTHER;
}

bool gedcom_line_parse(Span text, GedcomLine *line)
{
    Span level = value_take_word(&text);
    line->level = 0;
    for (size_t i = 0; i < level.size; i++) {
        if (!ascii_is_digit(level.data[i]) || line->level > DEEPEST_LEVEL)
            return false;
        line->level = line->level * 10 + (unsigned)(level.data[i] - '0');
    }
    text = value_skip_blanks(text);
    line->xref = SPAN("");
    if (span_starts_with(text, SPAN("@"))) {
        text = span_from(text, 1);
        line->xref = span_take_until(&text, '@');
    }
    Span tag = value_take_word(&text);
    line->tag = find_tag(tag);
    line->text = span_from(text, text.size > 0);
    line->value = value_skip_blanks(text);
    while (line->value.size && value_is_blank(line->value.data[line->value.size - 1]))
        line->value.size--;
    return tag.size > 0;
}

Span gedcom_pointer(Span value)
{
    if (span_starts_with(value, SPAN("@")))
        value = span_from(value, 1);
    Span id = span_take_until(&value, '@');
    return span_equal(id, SPAN("VOID")) ? SPAN("") : id;
}

int32_t gedcom_date(Span value)
{
    static const char months[][4] = {"JAN", "FEB", "MAR", "APR", "MAY", "JUN",
                                     "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"};
    int32_t year = value_year(value);
    int32_t day = 0;
    while (year > 0 && value.size) {
        Span word = value_take_word(&value);
        for (int32_t month = 0; word.size == 3 && month < (int32_t)COUNT_OF(months); month++) {
            if (span_is_keyword(word, months[month]))
                return year * 10000 + (month + 1) * 100 + day;
        }
        day = 0;
        for (size_t i = 0; word.size <= 2 && i < word.size && ascii_is_digit(word.data[i]); i++)
            day = day * 10 + word.data[i] - '0';
    }
    return year * 10000;
}

const char *gedcom_charset(Span value)
{
    static const struct {
        const char *charset;
        const char *spellings;
    } sets[] = {
        {"ANSEL", "ansel"},
        {"CP1252", "ansi windows ibmwindows windows1252 cp1252 iso88591 iso8859 latin1"},
        {"CP437", "ibmpc ibm ibmdos msdos dos oem cp437 ibm437"},
        {"CP850", "cp850 ibm850"},
        {"CP1250", "cp1250 windows1250"},
        {"CP1251", "cp1251 windows1251"},
        {"ISO-8859-2", "iso88592 latin2"},
        {"ISO-8859-15", "iso885915"},
        {"MACINTOSH", "macintosh macroman"},
    };
    char letters[16];
    size_t count = 0;
    for (size_t i = 0; i < value.size && count < sizeof letters; i++) {
        if (ascii_is_alphanumeric(value.data[i]))
            letters[count++] = value.data[i];
    }
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        if (span_is_among((Span){letters, count}, sets[i].spellings))
            return sets[i].charset;
    }
    return NULL;
}
