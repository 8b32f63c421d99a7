/* A workbook stores a date as a count of days. Only the cell's style tells it from a number. */
#ifndef PARLOR_FORMATS_WORKBOOK_DATES_H
#define PARLOR_FORMATS_WORKBOOK_DATES_H

#include "base/array.h"
#include "base/interner.h"

/* A zeroed Dates has no styles. */
typedef struct {
    bool from_1904; /* as on old Macs, and not from 1900 */
    bool in_cell_styles;
    Interner formats;   /* the ids of the workbook's own formats that show a date */
    ARRAY(bool) styles; /* whether each shows a date */
} Dates;

/* Takes each opening tag of styles.xml. False when memory runs out. */
bool dates_note_style(Dates *dates, const char *name, const char **attributes);

/* Appends "1920-01-31", or "1920-01-31 08:30:00"; false if the number is no date. */
bool dates_add(const Dates *dates, Buffer *out, size_t style, double days);

void dates_free(Dates *dates);

#endif
