/* Between a Sheet and the readers that fill it, one for each format. */
#ifndef PARLOR_FORMATS_SHEET_READERS_H
#define PARLOR_FORMATS_SHEET_READERS_H

#include "formats/sheet.h"

parlor_status sheet_read_separated(Sheet *sheet, Source *source, SheetOptions options,
                                   const parlor_observer *observer, parlor_error *error);
parlor_status sheet_read_workbook(Sheet *sheet, Source *source, const parlor_observer *observer,
                                  parlor_error *error);

size_t sheet_filled_cells(const Sheet *sheet, size_t row);

parlor_status sheet_add_cell(Sheet *sheet, Span text, parlor_error *error);
parlor_status sheet_end_row(Sheet *sheet, size_t line, parlor_error *error);

#endif
