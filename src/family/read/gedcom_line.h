/* One line of GEDCOM, "LEVEL [@XREF@] TAG [VALUE]", and the fixed words in its values. */
#ifndef PARLOR_FAMILY_READ_GEDCOM_LINE_H
#define PARLOR_FAMILY_READ_GEDCOM_LINE_H

#include "base/span.h"

#include <stdint.h>

/* The tags that matter here. FREL, MREL and NMR (never married) are vendors' tags. */
typedef enum {
    TAG_OTHER,
    TAG_ADOP,
    TAG_ANUL,
    TAG_BAPM,
    TAG_BIRT,
    TAG_BURI,
    TAG_CHAR,
    TAG_CHIL,
    TAG_CHR,
    TAG_CONC,
    TAG_DATE,
    TAG_DEAT,
    TAG_DIV,
    TAG_EPITHET, /* a title, a nickname or a married name */
    TAG_EVEN,
    TAG_FAM,
    TAG_FAMC,
    TAG_FAMS,
    TAG_FREL,
    TAG_GIVN,
    TAG_HEAD,
    TAG_HUSB,
    TAG_INDI,
    TAG_MARR,
    TAG_MREL,
    TAG_NAME,
    TAG_NMR,
    TAG_NO,
    TAG_PEDI,
    TAG_PHRASE,
    TAG_SEX,
    TAG_STAT,
    TAG_SURN,
    TAG_TRLR,
    TAG_TYPE,
    TAG_WIFE,
} Tag;

typedef struct {
    unsigned level;
    Span xref; /* without its at signs */
    Tag tag;
    Span value; /* trimmed */
    Span text;  /* the value as written, for CONC */
} GedcomLine;

/* Forgives indentation, doubled spaces and lower case. False if `text` is not such a line. */
bool gedcom_line_parse(Span text, GedcomLine *line);

/* The id that a value points to; empty for none, as in "@VOID@". */
Span gedcom_pointer(Span value);

/* A number that puts dates in order; 0 if there is no year. */
int32_t gedcom_date(Span value);

/* The name that text/charset.h has for a value of CHAR; NULL for Unicode and unknown sets. */
const char *gedcom_charset(Span value);

#endif
