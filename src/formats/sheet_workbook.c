/* .xlsx: the first visible sheet that is no mere cover. A formula gives the value saved with it,
 * a number is as stored, whatever its display format, and a date is written as 1920-01-31.
 *
 * workbook.xml lists the sheets by id, its .rels file maps ids to members of the archive, and most
 * text cells are indexes into a member of shared strings. */
#include "formats/sheet_readers.h"

#include "base/arena.h"
#include "base/interner.h"
#include "formats/archive.h"
#include "formats/workbook_dates.h"
#include "formats/workbook_merges.h"
#include "formats/xml.h"
#include "text/fold.h"
#include "text/real.h"
#include "text/utf8.h"

enum { MOST_COLUMNS = 16384 };

typedef enum { CELL_NUMBER, CELL_SHARED, CELL_BOOLEAN, CELL_TEXT } CellType;

typedef struct {
    Sheet *sheet;
    parlor_error *error;
    Archive archive;
    Arena names;

    Interner sheet_ids; /* of the visible sheets, in order */
    const char **sheet_members;
    const char *strings_member;
    const char *styles_member;
    ARRAY(Span) strings;
    Dates dates;
    Merges merges;

    Buffer value;
    Buffer clean;
    bool in_pronunciation;
    CellType type;
    size_t style;
    size_t row;
    size_t column;
} Workbook;

static bool named(const char *name, const char *wanted)
{
    return strcmp(name, wanted) == 0;
}

static parlor_status damaged(const Workbook *book, const char *cause)
{
    return error_at(book->error, PARLOR_ERROR_INPUT, book->sheet->name, book->row,
                    "the workbook is damaged: %s", cause);
}

static parlor_status read_member(Workbook *book, const char *name, XmlHandler handler)
{
    Source member;
    handler.context = book;
    parlor_status status =
        archive_open_member(&book->archive, name, SHEET_MOST_BYTES, &member, book->error);
    if (status == PARLOR_OK)
        status = xml_read(&member, handler, book->error);
    source_close(&member);
    return status;
}

static parlor_status note_sheet(void *context, const char *name, const char **attributes)
{
    Workbook *book = context;
    Span state = xml_attribute(attributes, "state");
    if (named(name, "workbookPr"))
        book->dates.from_1904 = span_is_among(xml_attribute(attributes, "date1904"), "1 true");
    if (named(name, "sheet") && (state.size == 0 || span_equal(state, SPAN("visible"))) &&
        interner_add(&book->sheet_ids, xml_attribute(attributes, "id")) == INTERNER_NONE)
        return error_memory(book->error);
    return PARLOR_OK;
}

static parlor_status note_relationship(void *context, const char *name, const char **attributes)
{
    Workbook *book = context;
    Span type = xml_attribute(attributes, "Type");
    uint32_t sheet = interner_find(&book->sheet_ids, xml_attribute(attributes, "Id"));
    const char **member = NULL;
    if (span_ends_with(type, SPAN("/sharedStrings")))
        member = &book->strings_member;
    else if (span_ends_with(type, SPAN("/styles")))
        member = &book->styles_member;
    else if (sheet != INTERNER_NONE && span_ends_with(type, SPAN("/worksheet")))
        member = &book->sheet_members[sheet];
    if (!member || !named(name, "Relationship"))
        return PARLOR_OK;
    const char *target = xml_attribute(attributes, "Target").data;
    buffer_clear(&book->value);
    buffer_printf(&book->value, "%s%s", target[0] == '/' ? "" : "xl/", target + (target[0] == '/'));
    *member = arena_copy(&book->names, buffer_span(&book->value));
    return *member ? buffer_status(&book->value, book->error) : error_memory(book->error);
}

static parlor_status note_style(void *context, const char *name, const char **attributes)
{
    Workbook *book = context;
    return dates_note_style(&book->dates, name, attributes) ? PARLOR_OK : error_memory(book->error);
}

/* Excel spells a character that XML cannot hold as _x000D_. */
static void add_unescaped(Buffer *out, Span text)
{
    static const char digits[] = "0123456789ABCDEFabcdef";
    for (size_t at = 0; at < text.size; at++) {
        const char *rest = text.data + at;
        if (at + 7 <= text.size && rest[0] == '_' && rest[1] == 'x' && rest[6] == '_' &&
            strspn(rest + 2, digits) == 4) {
            int32_t character = (int32_t)strtol(rest + 2, NULL, 16);
            if (character != '\0' && character != '\r')
                utf8_add(out, character);
            at += 6;
        } else {
            buffer_add_char(out, *rest);
        }
    }
}

/* Of a reference such as "B4". */
static Place place_of(Span reference)
{
    Place place = {0};
    size_t at = 0;
    for (; at < reference.size && at < 4 && reference.data[at] >= 'A'; at++)
        place.column = place.column * 26 + (size_t)(reference.data[at] & 0x1F);
    place.row = strtoul(reference.data + at, NULL, 10);
    return place;
}

static parlor_status note_merge(Workbook *book, Span range)
{
    Place top = place_of(span_take_until(&range, ':'));
    size_t last_row = place_of(range).row;
    return last_row <= top.row || merges_add(&book->merges, top, last_row)
               ? PARLOR_OK
               : error_memory(book->error);
}

static parlor_status open_element(void *context, const char *name, const char **attributes)
{
    Workbook *book = context;
    Span reference = xml_attribute(attributes, "r");
    if (named(name, "c")) {
        Span type = xml_attribute(attributes, "t");
        book->type = span_equal(type, SPAN("s"))                     ? CELL_SHARED
                     : span_equal(type, SPAN("b"))                   ? CELL_BOOLEAN
                     : type.size == 0 || span_equal(type, SPAN("n")) ? CELL_NUMBER
                                                                     : CELL_TEXT;
        book->column = reference.size ? place_of(reference).column : book->column + 1;
        book->style = strtoul(xml_attribute(attributes, "s").data, NULL, 10);
        buffer_clear(&book->value);
    } else if (named(name, "row")) {
        book->row = reference.size ? strtoul(reference.data, NULL, 10) : book->row + 1;
        book->column = 0;
    } else if (named(name, "si")) {
        buffer_clear(&book->value);
    } else if (named(name, "rPh")) {
        book->in_pronunciation = true;
    } else if (named(name, "mergeCell")) {
        return note_merge(book, xml_attribute(attributes, "ref"));
    }
    return PARLOR_OK;
}

/* Turns `value` into `clean`. */
static parlor_status clean_value(Workbook *book, CellType type)
{
    Span value = buffer_span(&book->value);
    double number = 0;
    bool is_number = type != CELL_TEXT && real_parse(value, &number);
    buffer_clear(&book->clean);
    if (type == CELL_SHARED && value.size > 0) {
        if (!is_number || number < 0 || number >= (double)book->strings.count)
            return damaged(book, "a cell refers to text that is missing");
        buffer_add(&book->clean, book->strings.items[(size_t)number]);
    } else if (is_number && type == CELL_BOOLEAN) {
        buffer_add_text(&book->clean, number != 0 ? "TRUE" : "FALSE");
    } else if (is_number) {
        /* Excel saves 1.1 as 1.1000000000000001. */
        if (!dates_add(&book->dates, &book->clean, book->style, number))
            real_add(&book->clean, number);
    } else {
        fold_composed(&book->clean, value);
    }
    TRY(buffer_status(&book->value, book->error));
    return buffer_status(&book->clean, book->error);
}

/* Adds the cells that the row does not list, up to and with `column`. */
static parlor_status fill_row(Workbook *book, size_t column)
{
    for (size_t next; (next = book->sheet->unfinished.fields + 1) <= column;)
        TRY(sheet_add_cell(book->sheet, merges_text(&book->merges, (Place){book->row, next}),
                           book->error));
    return PARLOR_OK;
}

static parlor_status finish_row(Workbook *book)
{
    if (book->sheet->unfinished.fields)
        TRY(fill_row(book, merges_width(&book->merges, book->row)));
    return sheet_end_row(book->sheet, book->row, book->error);
}

static parlor_status finish_cell(Workbook *book)
{
    TRY(clean_value(book, book->type));
    if (book->clean.size == 0)
        return PARLOR_OK;
    if (book->column <= book->sheet->unfinished.fields || book->column > MOST_COLUMNS)
        return damaged(book, "a cell is out of place");
    TRY(fill_row(book, book->column - 1));
    if (!merges_note_cell(&book->merges, (Place){book->row, book->column},
                          buffer_span(&book->clean)))
        return error_memory(book->error);
    return sheet_add_cell(book->sheet, buffer_span(&book->clean), book->error);
}

static parlor_status finish_string(Workbook *book)
{
    TRY(clean_value(book, CELL_TEXT));
    Span copy = {arena_copy(&book->names, buffer_span(&book->clean)), book->clean.size};
    return copy.data && ARRAY_PUSH(&book->strings, copy) ? PARLOR_OK : error_memory(book->error);
}

static parlor_status close_element(void *context, const char *name, Span text)
{
    Workbook *book = context;
    if (named(name, "v") || (named(name, "t") && !book->in_pronunciation))
        add_unescaped(&book->value, text);
    else if (named(name, "c"))
        return finish_cell(book);
    else if (named(name, "row"))
        return finish_row(book);
    else if (named(name, "si"))
        return finish_string(book);
    else if (named(name, "rPh"))
        book->in_pronunciation = false;
    return PARLOR_OK;
}

/* Whether what has been read is too slight to be the table, if another sheet follows. */
static bool is_cover(const Sheet *sheet)
{
    size_t rows_of_several_cells = 0;
    for (size_t row = 0; row < sheet->rows.count && rows_of_several_cells < 2; row++)
        rows_of_several_cells += sheet_filled_cells(sheet, row) > 1;
    return rows_of_several_cells < 2;
}

static parlor_status read_cells(Workbook *book, const char *member)
{
    const char *name = book->sheet->name;
    sheet_free(book->sheet);
    book->sheet->name = name;
    book->row = 0;
    return read_member(book, member, (XmlHandler){open_element, close_element});
}

static parlor_status read_workbook(Workbook *book, const parlor_observer *observer)
{
    if (!archive_find(&book->archive, "xl/workbook.xml"))
        return error_at(book->error, PARLOR_ERROR_INPUT, book->sheet->name, 0,
                        "this is a zip file but not a workbook; save the table as .xlsx or CSV");
    TRY(read_member(book, "xl/workbook.xml", (XmlHandler){note_sheet}));
    uint32_t count = interner_count(&book->sheet_ids);
    book->sheet_members = arena_alloc(&book->names, count, sizeof *book->sheet_members);
    if (!book->sheet_members)
        return error_memory(book->error);
    TRY(read_member(book, "xl/_rels/workbook.xml.rels", (XmlHandler){note_relationship}));
    if (book->styles_member && archive_find(&book->archive, book->styles_member))
        TRY(read_member(book, book->styles_member, (XmlHandler){note_style}));
    if (book->strings_member)
        TRY(read_cells(book, book->strings_member));
    Sheet *sheet = book->sheet;
    uint32_t next = 0;
    for (; next < count && is_cover(sheet); next++) {
        if (!book->sheet_members[next])
            continue;
        merges_free(&book->merges);
        TRY(read_cells(book, book->sheet_members[next]));
        if (book->merges.last_rows.count)
            TRY(read_cells(book, book->sheet_members[next]));
    }
    if (count > 1)
        observer_notice(observer, sheet->name, 0, "read only sheet %u of %u", next, count);
    return PARLOR_OK;
}

parlor_status sheet_read_workbook(Sheet *sheet, Source *source, const parlor_observer *observer,
                                  parlor_error *error)
{
    Workbook book = {sheet, error};
    parlor_status status = archive_open(&book.archive, source, error);
    if (status == PARLOR_OK)
        status = read_workbook(&book, observer);
    archive_close(&book.archive);
    arena_free(&book.names);
    interner_free(&book.sheet_ids);
    free(book.strings.items);
    dates_free(&book.dates);
    merges_free(&book.merges);
    buffer_free(&book.value);
    buffer_free(&book.clean);
    return status;
}
