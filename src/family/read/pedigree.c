/* Families as tables: a row for each person with their parents, or a row for each link. */
#include "family/read/formats.h"

#include "family/directory.h"
#include "family/read/layout.h"
#include "family/read/values.h"

enum { AS_FATHER = 1, AS_MOTHER = 2, SEX_REPORTED = 4 };

typedef struct {
    Builder *builder;
    const Sheet *sheet;
    Layout layout;
    bool qualified; /* ids repeat between families, so each becomes FAMILY:ID */
    Buffer id;
    Directory rows; /* for parents who are not given by their exact id */
    PersonList namesakes;
    ARRAY(uint8_t) roles; /* of each person */
} Reader;

static Span cell(const Reader *reader, size_t row, Field field)
{
    Span text = sheet_cell(reader->sheet, row, reader->layout.at[field]);
    return field <= FIELD_OTHER_PARENT ? value_id(text) : text;
}

/* Moves on to the next row about somebody, from `*row`. */
static bool find_row(Reader *reader, size_t *row)
{
    for (; *row < reader->sheet->rows.count; ++*row) {
        reader->builder->line = reader->sheet->rows.items[*row].line;
        if (layout_row_is_data(&reader->layout, reader->sheet, *row))
            return true;
    }
    return false;
}

/* Rows that were never given a family have their own id in its place, or 0. */
static bool has_families(Reader *reader)
{
    for (size_t row = reader->layout.first_row; find_row(reader, &row); row++) {
        Span family = cell(reader, row, FIELD_FAMILY);
        if (!value_is_unknown(family) && !span_equal(family, cell(reader, row, FIELD_ID)))
            return true;
    }
    return false;
}

static parlor_status find_repeated_ids(Reader *reader)
{
    if (!layout_has(&reader->layout, FIELD_FAMILY) || !has_families(reader))
        return PARLOR_OK;
    Interner ids = {0};
    ARRAY(size_t) first_rows = {0};
    bool failed = false;
    size_t row = reader->layout.first_row;
    for (; !failed && !reader->qualified && find_row(reader, &row); row++) {
        for (Field field = FIELD_ID; !failed && field <= FIELD_OTHER_PARENT; field++) {
            if (value_is_unknown(cell(reader, row, field)))
                continue;
            uint32_t id = interner_add(&ids, cell(reader, row, field));
            failed =
                id == INTERNER_NONE || (id >= first_rows.count && !ARRAY_PUSH(&first_rows, row));
            reader->qualified |=
                !failed && !span_equal(cell(reader, first_rows.items[id], FIELD_FAMILY),
                                       cell(reader, row, FIELD_FAMILY));
        }
    }
    interner_free(&ids);
    free(first_rows.items);
    return failed ? error_memory(reader->builder->error) : PARLOR_OK;
}

static parlor_status person_in(Reader *reader, size_t row, Field field, Person *person, bool *added)
{
    Span id = cell(reader, row, field);
    if (reader->qualified) {
        buffer_clear(&reader->id);
        buffer_add(&reader->id, cell(reader, row, FIELD_FAMILY));
        buffer_add_char(&reader->id, ':');
        buffer_add(&reader->id, id);
        TRY(buffer_status(&reader->id, reader->builder->error));
        id = buffer_span(&reader->id);
    }
    TRY(builder_person(reader->builder, id, person, added));
    if (*added && !ARRAY_PUSH(&reader->roles, 0))
        return error_memory(reader->builder->error);
    if (field == FIELD_ID)
        TRY(builder_name(reader->builder, *person, cell(reader, row, FIELD_NAME)));
    return reader->qualified ? builder_name(reader->builder, *person, cell(reader, row, field))
                             : PARLOR_OK;
}

static void read_details(Reader *reader, size_t row, Person person)
{
    PersonRecord *record = builder_record(reader->builder, person);
    Sex sex;
    if (!value_sex(cell(reader, row, FIELD_SEX), &sex))
        builder_warn(reader->builder, FINDING_SEX, "'%.*s' is not a sex, and is read as unknown",
                     SPAN_ARG(cell(reader, row, FIELD_SEX)));
    if (sex != SEX_UNKNOWN)
        record->sex = (uint8_t)sex;
    record->born = value_year(cell(reader, row, FIELD_BORN));
    record->died = value_year(cell(reader, row, FIELD_DIED));
}

/* An id of 0 is allowed, since some files count from there; but it cannot be a parent. */
static bool has_id(const Reader *reader, size_t row)
{
    return cell(reader, row, FIELD_ID).size > 0;
}

static parlor_status read_person(Reader *reader, size_t row)
{
    Builder *builder = reader->builder;
    if (!has_id(reader, row)) {
        builder_warn(builder, FINDING_UNREADABLE, "this row has no id, and is skipped");
        return PARLOR_OK;
    }
    Person person;
    bool added;
    TRY(person_in(reader, row, FIELD_ID, &person, &added));
    if (!added)
        builder_warn(builder, FINDING_DUPLICATE,
                     "%.*s has a row on line %u too; the two are read as one person",
                     SPAN_ARG(graph_id(builder->graph, person)),
                     builder_record(builder, person)->line);
    read_details(reader, row, person);
    return PARLOR_OK;
}

static void note_role(Reader *reader, Person parent, Field field)
{
    uint8_t *roles = &reader->roles.items[parent];
    Sex sex = graph_sex(reader->builder->graph, parent);
    *roles |= field == FIELD_FATHER ? AS_FATHER : field == FIELD_MOTHER ? AS_MOTHER : 0;
    if (*roles & SEX_REPORTED || !(*roles & (sex == SEX_MALE ? AS_MOTHER : AS_FATHER)) ||
        sex == SEX_UNKNOWN)
        return;
    *roles |= SEX_REPORTED;
    builder_warn(reader->builder, FINDING_SEX, "%.*s is %s",
                 SPAN_ARG(graph_id(reader->builder->graph, parent)),
                 sex == SEX_MALE ? "male, but is given as a mother"
                                 : "female, but is given as a father");
}

/* Tables that are typed by hand name a parent, or give the id in another case or spacing. */
static parlor_status find_parent(Reader *reader, size_t row, Field field, Person child,
                                 Person *parent)
{
    Builder *builder = reader->builder;
    Span text = cell(reader, row, field);
    bool may_differ = !reader->qualified && strspn(text.data, "0123456789") < text.size &&
                      graph_find_id(builder->graph, text) == NOBODY;
    if (may_differ)
        TRY(directory_named(&reader->rows, text, &reader->namesakes, builder->error));
    if (may_differ && reader->namesakes.count == 1 && reader->namesakes.items[0] != child) {
        *parent = reader->namesakes.items[0];
        builder_warn(builder, FINDING_INEXACT,
                     "no row has the id '%.*s', so the parent is taken to be %.*s", SPAN_ARG(text),
                     SPAN_ARG(graph_id(builder->graph, *parent)));
        return PARLOR_OK;
    }
    bool added;
    TRY(person_in(reader, row, field, parent, &added));
    if (added)
        builder_warn(builder, FINDING_MISSING,
                     "the parent %.*s has no row, and is taken to be a founder",
                     SPAN_ARG(graph_id(builder->graph, *parent)));
    return PARLOR_OK;
}

static parlor_status read_parents(Reader *reader, size_t row)
{
    Builder *builder = reader->builder;
    Person child;
    Person previous = NOBODY;
    bool added;
    TRY(person_in(reader, row, FIELD_ID, &child, &added));
    for (Field field = FIELD_FATHER; field <= FIELD_OTHER_PARENT; field++) {
        if (value_is_unknown(cell(reader, row, field)))
            continue;
        Person parent;
        TRY(find_parent(reader, row, field, child, &parent));
        note_role(reader, parent, field);
        builder_record(builder, child)->selfed |= parent == previous;
        previous = parent;
        TRY(builder_parent(builder, child, parent, LINK_BIRTH));
    }
    return PARLOR_OK;
}

static parlor_status read_people(Reader *reader)
{
    TRY(find_repeated_ids(reader));
    for (size_t row = reader->layout.first_row; find_row(reader, &row); row++)
        TRY(read_person(reader, row));
    for (size_t row = reader->layout.first_row; find_row(reader, &row); row++) {
        if (has_id(reader, row))
            TRY(read_parents(reader, row));
    }
    /* A plant may be father to some and mother to others, and then has no one sex. */
    for (Person person = 0; person < reader->roles.count; person++) {
        uint8_t roles = reader->roles.items[person];
        if (roles == AS_FATHER || roles == AS_MOTHER)
            builder_record(reader->builder, person)->sex =
                roles == AS_FATHER ? SEX_MALE : SEX_FEMALE;
    }
    return PARLOR_OK;
}

static parlor_status read_link(Reader *reader, size_t row)
{
    Person parent = NOBODY;
    Person child = NOBODY;
    if (!value_is_unknown(cell(reader, row, FIELD_PARENT)))
        TRY(builder_person_named(reader->builder, cell(reader, row, FIELD_PARENT), &parent));
    if (value_is_unknown(cell(reader, row, FIELD_ID)))
        return PARLOR_OK;
    TRY(builder_person_named(reader->builder, cell(reader, row, FIELD_ID), &child));
    TRY(builder_name(reader->builder, child, cell(reader, row, FIELD_NAME)));
    read_details(reader, row, child);
    return parent == NOBODY ? PARLOR_OK
                            : builder_parent(reader->builder, child, parent, LINK_BIRTH);
}

static parlor_status read_rows(Reader *reader)
{
    const Layout *layout = &reader->layout;
    TRY(layout_find(&reader->layout, reader->sheet, reader->builder));
    if (layout_has(layout, FIELD_FATHER) || layout_has(layout, FIELD_MOTHER) ||
        layout_has(layout, FIELD_OTHER_PARENT))
        return read_people(reader);
    reader->builder->graph->only_names = true;
    for (size_t row = layout->first_row; find_row(reader, &row); row++)
        TRY(read_link(reader, row));
    return PARLOR_OK;
}

parlor_status pedigree_read(Builder *builder, const Sheet *sheet)
{
    Reader reader = {.builder = builder, .sheet = sheet, .rows.graph = builder->graph};
    parlor_status status = read_rows(&reader);
    buffer_free(&reader.id);
    directory_free(&reader.rows);
    free(reader.namesakes.items);
    free(reader.roles.items);
    return status;
}
