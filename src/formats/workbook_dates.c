#include "formats/workbook_dates.h"

#include "formats/xml.h"

#include <time.h>

enum {
    SECONDS_A_DAY = 24 * 60 * 60,
    DAY_OF_1970 = 25569,
    DAY_OF_1904 = 1462,
    FALSE_LEAP_DAY = 60, /* Excel counts a 29 February 1900 */
    FIRST_DAY = -693593, /* of the year 1 */
    LAST_DAY = 2958465,  /* of 9999 */
};

/* Whether a format such as [$-409]d "of" mmmm has a day or a year outside its literal parts. */
static bool shows_date(Span format)
{
    while (format.size) {
        char code = ascii_lower(format.data[0]);
        format = span_from(format, 1);
        if (code == 'd' || code == 'y')
            return true;
        if (code == '"' || code == '[')
            span_take_until(&format, code == '[' ? ']' : '"');
        else if (format.size && strchr("\\_*", code))
            format = span_from(format, 1);
    }
    return false;
}

bool dates_note_style(Dates *dates, const char *name, const char **attributes)
{
    static const char built_in[] = "14 15 16 17 22 27 28 29 30 31 36 50 51 54 57 58";
    Span format = xml_attribute(attributes, "numFmtId");
    if (strcmp(name, "numFmt") == 0)
        return dates->styles.count || !shows_date(xml_attribute(attributes, "formatCode")) ||
               interner_add(&dates->formats, format) != INTERNER_NONE;
    dates->in_cell_styles |= strcmp(name, "cellXfs") == 0;
    return !dates->in_cell_styles || strcmp(name, "xf") != 0 ||
           ARRAY_PUSH(&dates->styles, span_is_among(format, built_in) ||
                                          interner_find(&dates->formats, format) != INTERNER_NONE);
}

bool dates_add(const Dates *dates, Buffer *out, size_t style, double days)
{
    if (style >= dates->styles.count || !dates->styles.items[style])
        return false;
    days += dates->from_1904 ? DAY_OF_1904 : days >= 1 && days < FALSE_LEAP_DAY;
    if (days < FIRST_DAY || days > LAST_DAY)
        return false;
    int64_t since_first = (int64_t)((days - FIRST_DAY) * SECONDS_A_DAY + 0.5);
    time_t seconds = (time_t)(since_first + (int64_t)(FIRST_DAY - DAY_OF_1970) * SECONDS_A_DAY);
    struct tm date;
    if (!gmtime_r(&seconds, &date))
        return false;
    buffer_printf(out, "%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
    if (since_first % SECONDS_A_DAY)
        buffer_printf(out, " %02d:%02d:%02d", date.tm_hour, date.tm_min, date.tm_sec);
    return true;
}

void dates_free(Dates *dates)
{
    interner_free(&dates->formats);
    free(dates->styles.items);
}
