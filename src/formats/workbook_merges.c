#include "formats/workbook_merges.h"

static Span key_of(const Place *place)
{
    return (Span){(const char *)place, sizeof *place};
}

bool merges_add(Merges *merges, Place top, size_t last_row)
{
    uint32_t merge = interner_add(&merges->tops, key_of(&top));
    return merge != INTERNER_NONE &&
           (merge < merges->last_rows.count || ARRAY_PUSH(&merges->last_rows, last_row));
}

bool merges_note_cell(Merges *merges, Place place, Span text)
{
    uint32_t merge = interner_find(&merges->tops, key_of(&place));
    if (merge == INTERNER_NONE)
        return true;
    while (merges->columns.count < place.column) {
        if (!ARRAY_PUSH(&merges->columns, (Carried){0}))
            return false;
    }
    text.data = arena_copy(&merges->texts, text);
    if (text.data)
        merges->columns.items[place.column - 1] = (Carried){text, merges->last_rows.items[merge]};
    return text.data;
}

Span merges_text(const Merges *merges, Place place)
{
    if (place.column > merges->columns.count)
        return SPAN("");
    const Carried *carried = &merges->columns.items[place.column - 1];
    return carried->text.data && place.row <= carried->last_row ? carried->text : SPAN("");
}

size_t merges_width(Merges *merges, size_t row)
{
    while (merges->columns.count && ARRAY_LAST(&merges->columns).last_row < row)
        merges->columns.count--;
    return merges->columns.count;
}

void merges_free(Merges *merges)
{
    interner_free(&merges->tops);
    free(merges->last_rows.items);
    free(merges->columns.items);
    arena_free(&merges->texts);
    *merges = (Merges){0};
}
