#include "formats/sheet.h"

#include "formats/archive.h"
#include "formats/sheet_readers.h"
#include "text/lines.h"
#include "text/utf8.h"

enum { ROWS_SAMPLED = 50 };

parlor_status sheet_add_cell(Sheet *sheet, Span text, parlor_error *error)
{
    if (sheet->cell_ends.count >= SHEET_MOST_CELLS ||
        sheet->text.size + text.size > 2 * SHEET_MOST_BYTES)
        return error_at(error, PARLOR_ERROR_LIMIT, sheet->name, 0,
                        "the table is past the limit of %zu cells or %zu MiB", SHEET_MOST_CELLS,
                        SHEET_MOST_BYTES >> 20);
    text = utf8_trim(text);
    buffer_add(&sheet->text, text);
    buffer_add_char(&sheet->text, '\0');
    if (sheet->text.failed || !ARRAY_PUSH(&sheet->cell_ends, (uint32_t)sheet->text.size))
        return error_memory(error);
    sheet->unfinished.fields++;
    if (text.size > 0)
        sheet->unfinished.width = sheet->unfinished.fields;
    return PARLOR_OK;
}

parlor_status sheet_end_row(Sheet *sheet, size_t line, parlor_error *error)
{
    SheetRow row = sheet->unfinished;
    row.line = (uint32_t)line;
    sheet->cell_ends.count -= row.fields - row.width;
    sheet->text.size -= row.fields - row.width;
    sheet->unfinished = (SheetRow){.first_cell = (uint32_t)sheet->cell_ends.count};
    if (!sheet->separator)
        row.fields = UINT32_MAX;
    return row.width == 0 || ARRAY_PUSH(&sheet->rows, row) ? PARLOR_OK : error_memory(error);
}

/* A table need not start in the first column. */
static void drop_left_margin(Sheet *sheet)
{
    uint32_t margin = UINT32_MAX;
    for (size_t row = 0; row < sheet->rows.count && margin > 0; row++) {
        uint32_t empty = 0;
        while (sheet_cell(sheet, row, empty).size == 0)
            empty++;
        margin = empty < margin ? empty : margin;
    }
    for (size_t i = 0; i < sheet->rows.count && margin > 0; i++) {
        SheetRow *row = &sheet->rows.items[i];
        row->first_cell += margin;
        row->width -= margin;
        row->fields -= row->fields == UINT32_MAX ? 0 : margin;
    }
}

parlor_status sheet_read(Sheet *sheet, Source *source, SheetOptions options,
                         const parlor_observer *observer, parlor_error *error)
{
    *sheet = (Sheet){.name = source->name};
    Span start;
    TRY(source_peek(source, LINES_SAMPLE, &start, error));
    if (span_starts_with(start, SPAN("\xD0\xCF\x11\xE0")))
        return error_at(error, PARLOR_ERROR_INPUT, source->name, 0,
                        "this is an old or encrypted Office file; save it as .xlsx or CSV");
    TRY(archive_recognises(start) ? sheet_read_workbook(sheet, source, observer, error)
                                  : sheet_read_separated(sheet, source, options, observer, error));
    drop_left_margin(sheet);
    return PARLOR_OK;
}

size_t sheet_filled_cells(const Sheet *sheet, size_t row)
{
    size_t filled = 0;
    for (size_t column = 0; column < sheet->rows.items[row].width; column++)
        filled += sheet_cell(sheet, row, column).size > 0;
    return filled;
}

/* The most cells that two of the first rows fill, so that one broken row sets no standard. */
static size_t usual_fill(const Sheet *sheet)
{
    size_t most = 0;
    size_t second = 0;
    for (size_t row = 0; row < size_min(sheet->rows.count, ROWS_SAMPLED); row++) {
        size_t filled = sheet_filled_cells(sheet, row);
        second = size_max(second, size_min(most, filled));
        most = size_max(most, filled);
    }
    return second;
}

static bool is_followed_by_gap(const Sheet *sheet, size_t row, size_t full)
{
    const SheetRow *rows = sheet->rows.items;
    for (; row + 1 < sheet->rows.count && rows[row].width < full; row++) {
        if (rows[row + 1].line > rows[row].line + 1)
            return true;
    }
    return false;
}

/* A header may leave a few cells empty, above row names for one. So a row is taken for a title only
 * if it is far from `full`, or falls short of it and has the marks of a note. */
static bool is_title(const Sheet *sheet, size_t row, size_t full)
{
    size_t filled = sheet_filled_cells(sheet, row);
    Span first = sheet_cell(sheet, row, 0);
    if (filled >= full ||
        (first.size == 0 && sheet->rows.items[row].width >= full && 2 * filled >= full))
        return false;
    return 2 * filled <= full || span_ends_with(first, SPAN(":")) ||
           (first.size > 1 && first.data[0] == '#') ||
           (filled <= 2 && is_followed_by_gap(sheet, row, full));
}

size_t sheet_find_header(const Sheet *sheet, const parlor_observer *observer)
{
    const SheetRow *rows = sheet->rows.items;
    size_t full = usual_fill(sheet);
    size_t header = 0;
    while (header < sheet->rows.count && is_title(sheet, header, full))
        header++;
    if (header > 0)
        observer_notice(observer, sheet->name, rows[header].line,
                        "took this row as the header, and left out the %zu above it", header);
    return header;
}

void sheet_free(Sheet *sheet)
{
    free(sheet->rows.items);
    free(sheet->cell_ends.items);
    buffer_free(&sheet->text);
    *sheet = (Sheet){0};
}
