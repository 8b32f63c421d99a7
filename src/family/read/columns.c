#include "family/read/columns.h"

#include "family/read/values.h"

enum { PARENTS_SAMPLED = 64 };

typedef struct {
    size_t sampled; /* different parents */
    size_t found;   /* those who are the id of a row, and not their own parent */
    bool unfit;     /* a row has no id, or one of those parents has two rows */
} Agreement;

static Span id_at(const Sheet *sheet, size_t row, size_t at)
{
    return value_id(sheet_cell(sheet, row, at));
}

static bool sample_parents(Interner *parents, const Layout *layout, const Sheet *sheet)
{
    for (size_t row = layout->first_row; layout_find_row(layout, sheet, &row); row++) {
        for (Field field = FIELD_FATHER; field <= FIELD_OTHER_PARENT; field++) {
            Span parent = id_at(sheet, row, layout->at[field]);
            if (interner_count(parents) == PARENTS_SAMPLED)
                return true;
            if (!value_is_unknown(parent) &&
                !span_equal(parent, id_at(sheet, row, layout->at[FIELD_ID])) &&
                interner_add(parents, parent) == INTERNER_NONE)
                return false;
        }
    }
    return true;
}

static parlor_status measure_agreement(Agreement *agreement, const Layout *layout,
                                       const Sheet *sheet, parlor_error *error)
{
    Interner parents = {0};
    bool seen[PARENTS_SAMPLED] = {0};
    bool sampled = sample_parents(&parents, layout, sheet);
    *agreement = (Agreement){.sampled = interner_count(&parents)};
    size_t row = layout->first_row;
    for (; agreement->found < agreement->sampled && layout_find_row(layout, sheet, &row); row++) {
        Span id = id_at(sheet, row, layout->at[FIELD_ID]);
        uint32_t parent = interner_find(&parents, id);
        agreement->unfit |= id.size == 0 || (parent != INTERNER_NONE && seen[parent]);
        if (parent != INTERNER_NONE && !seen[parent]) {
            seen[parent] = true;
            agreement->found++;
        }
    }
    interner_free(&parents);
    return sampled ? PARLOR_OK : error_memory(error);
}

/* The first row with a cell past the header's end, other than a comment; NO_COLUMN if none. */
static size_t find_long_row(const Layout *layout, const Sheet *sheet)
{
    uint32_t headings = sheet->rows.items[layout->header].fields;
    for (size_t row = layout->first_row; row < sheet->rows.count; row++) {
        if (sheet->rows.items[row].width > headings && layout_row_is_data(layout, sheet, row) &&
            !span_starts_with(sheet_cell(sheet, row, headings), SPAN("#")))
            return row;
    }
    return NO_COLUMN;
}

static bool all_rows_have(const Layout *layout, const Sheet *sheet, uint32_t fields)
{
    for (size_t row = layout->first_row; layout_find_row(layout, sheet, &row); row++) {
        if (sheet->rows.items[row].fields != fields)
            return false;
    }
    return true;
}

parlor_status columns_align(Layout *layout, const Sheet *sheet, Builder *builder)
{
    size_t long_row = find_long_row(layout, sheet);
    if (long_row == NO_COLUMN)
        return PARLOR_OK;
    const SheetRow *header = &sheet->rows.items[layout->header];
    const SheetRow *row = &sheet->rows.items[long_row];
    if (all_rows_have(layout, sheet, row->fields)) {
        Layout shifted = *layout;
        for (Field field = 0; field < FIELD_KINDS; field++)
            shifted.at[field] += layout_has(layout, field) ? row->fields - header->fields : 0;
        Agreement left;
        Agreement right;
        TRY(measure_agreement(&left, layout, sheet, builder->error));
        TRY(measure_agreement(&right, &shifted, sheet, builder->error));
        if (right.found > left.found)
            *layout = shifted;
        if (right.found != left.found)
            return PARLOR_OK;
    }
    builder->line = row->line;
    return builder_fail(builder, PARLOR_ERROR_INPUT,
                        "this row has %u cells, but the header on line %u has %u; give each "
                        "column a heading, and quote any cell that holds the separator",
                        row->fields, header->line, header->fields);
}

parlor_status columns_find_ids(Layout *layout, const Sheet *sheet, Builder *builder)
{
    Agreement best;
    TRY(measure_agreement(&best, layout, sheet, builder->error));
    if (2 * best.found >= best.sampled)
        return PARLOR_OK;
    size_t guess = layout->at[FIELD_ID];
    size_t width = size_min(sheet->rows.items[layout->header].width, COLUMNS_SEARCHED);
    for (size_t at = 0; at < width; at++) {
        if (layout_uses(layout, at))
            continue;
        Layout other = *layout;
        other.at[FIELD_ID] = at;
        Agreement agreement;
        TRY(measure_agreement(&agreement, &other, sheet, builder->error));
        if (!agreement.unfit && agreement.found > best.found) {
            best = agreement;
            *layout = other;
        }
    }
    if (layout->at[FIELD_ID] == guess)
        return PARLOR_OK;
    if (!layout_has(layout, FIELD_NAME))
        layout->at[FIELD_NAME] = guess;
    observer_notice(builder->observer, builder->path, 0,
                    "took the ids from column %zu, since the parents are found there",
                    layout->at[FIELD_ID] + 1);
    return PARLOR_OK;
}
