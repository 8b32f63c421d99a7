/* Families as tables: a row for each person with their parents, or a row for each link. */
#include "family/read/formats.h"

#include "family/directory.h"
#include "family/read/gedcom_line.h"
#include "family/read/layout.h"
#include "family/read/values.h"

enum { AS_FATHER = 1, AS_MOTHER = 2, SEX_REPORTED = 4, MOST_DIGITS = 20 };

typedef struct {
    Builder *builder;
    const Sheet *sheet;
    Layout layout;
    bool qualified; /* ids repeat between families, so each becomes FAMILY:ID */
    bool zero_is_somebody;
    uint32_t with_rows; /* the people before this have a row */
    size_t longest_id;
    Buffer id;
    Buffer name;
    Directory rows; /* for parents who are not given by their exact id */
    PersonList namesakes;
    ARRAY(uint8_t) roles; /* of each person */
} Reader;

static Span cell(Reader *reader, size_t row, Field field)
{
    const size_t *at = reader->layout.at;
    Span text = sheet_cell(reader->sheet, row, at[field]);
    if (at[field] != at[FIELD_GIVEN_NAME] || at[field] == NO_COLUMN)
        return field <= FIELD_SPOUSE ? value_id(text) : text;
    Span surname = sheet_cell(reader->sheet, row, at[FIELD_SURNAME]);
    reader->name.size = 0; /* a failure is remembered until pedigree_read() ends */
    buffer_add(&reader->name, text);
    buffer_add_text(&reader->name, text.size && surname.size ? " " : "");
    buffer_add(&reader->name, surname);
    return buffer_span(&reader->name);
}

/* Moves on to the next row about somebody, from `*row`. */
static bool find_row(Reader *reader, size_t *row)
{
    if (!layout_find_row(&reader->layout, reader->sheet, row))
        return false;
    reader->builder->line = reader->sheet->rows.items[*row].line;
    return true;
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

static LinkKind link_kind(Reader *reader, size_t row)
{
    Span text = cell(reader, row, FIELD_LINK);
    if (text.size == 0)
        return LINK_BIRTH;
    uint8_t kind = value_is_among(text, "yes y true") ? LINK_ADOPTIVE : gedcom_pedigree(text);
    return kind < LINK_OTHER ? kind : LINK_BIRTH;
}

static bool has_id(Reader *reader, size_t row)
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
    builder_record(builder, person)->adopted |= link_kind(reader, row) == LINK_ADOPTIVE;
    reader->longest_id = size_max(reader->longest_id, cell(reader, row, FIELD_ID).size);
    return PARLOR_OK;
}

/* Some files count from 0. It means "unknown" all the same if it is both a father and a mother. */
static void settle_zero(Reader *reader)
{
    Person zero = graph_find_id(reader->builder->graph, SPAN("0"));
    if (zero == NOBODY)
        return;
    unsigned columns = 0;
    bool own_parent = false;
    for (size_t row = reader->layout.first_row; find_row(reader, &row); row++) {
        for (Field field = FIELD_FATHER; field <= FIELD_OTHER_PARENT; field++) {
            if (!span_equal(cell(reader, row, field), SPAN("0")))
                continue;
            columns |= 1U << field;
            own_parent |= span_equal(cell(reader, row, FIELD_ID), SPAN("0"));
        }
    }
    reader->zero_is_somebody = !own_parent && !(columns & (columns - 1));
    reader->builder->line = builder_record(reader->builder, zero)->line;
    if (!reader->zero_is_somebody)
        builder_warn(reader->builder, FINDING_INEXACT,
                     "0 has a row, but as a parent it is taken to mean unknown");
}

static void note_role(Reader *reader, Person parent, Field field)
{
    uint8_t *roles = &reader->roles.items[parent];
    Sex sex = graph_sex(reader->builder->graph, parent);
    *roles |= field == FIELD_FATHER ? AS_FATHER : field == FIELD_MOTHER ? AS_MOTHER : 0;
    if (*roles == (AS_FATHER | AS_MOTHER) && parent >= reader->with_rows) {
        *roles |= SEX_REPORTED;
        builder_warn(reader->builder, FINDING_SEX,
                     "%.*s has no row, and is both a father and a mother; if that means unknown, "
                     "leave it blank, or all its offspring count as related",
                     SPAN_ARG(graph_id(reader->builder->graph, parent)));
    }
    if (*roles & SEX_REPORTED || !(*roles & (sex == SEX_MALE ? AS_MOTHER : AS_FATHER)) ||
        sex == SEX_UNKNOWN)
        return;
    *roles |= SEX_REPORTED;
    builder_warn(reader->builder, FINDING_SEX, "%.*s is %s",
                 SPAN_ARG(graph_id(reader->builder->graph, parent)),
                 sex == SEX_MALE ? "male, but is given as a mother"
                                 : "female, but is given as a father");
}

/* The one row whose id is this number but for leading zeros, which spreadsheets drop. */
static Person find_number(const Reader *reader, Span digits)
{
    char padded[MOST_DIGITS];
    while (digits.size > 1 && digits.data[0] == '0')
        digits = span_from(digits, 1);
    Person found = NOBODY;
    for (size_t size = digits.size; size <= size_min(reader->longest_id, MOST_DIGITS); size++) {
        memset(padded, '0', size - digits.size);
        memcpy(padded + size - digits.size, digits.data, digits.size);
        Person person = graph_find_id(reader->builder->graph, (Span){padded, size});
        if (person < reader->with_rows && found != NOBODY)
            return NOBODY;
        found = person < reader->with_rows ? person : found;
    }
    return found;
}

/* Tables that are typed by hand name a parent, or give the id in another case or spacing. */
static parlor_status find_inexactly(Reader *reader, Span text, Person *person)
{
    if (strspn(text.data, "0123456789") >= text.size) {
        *person = find_number(reader, text);
        return PARLOR_OK;
    }
    TRY(directory_named(&reader->rows, text, &reader->namesakes, reader->builder->error));
    *person = reader->namesakes.count == 1 ? reader->namesakes.items[0] : NOBODY;
    return PARLOR_OK;
}

/* "X" or "U" is a likely enough id, unless it stands for both parents. */
static bool is_placeholder(Reader *reader, size_t row, Span text)
{
    return value_is_placeholder(text) ||
           (text.size == 1 && value_is_among(text, "X U") &&
            span_equal(cell(reader, row, FIELD_FATHER), cell(reader, row, FIELD_MOTHER)));
}

/* The parent or the spouse of `person` that a cell names; NOBODY if it is unknown. */
static parlor_status find_relative(Reader *reader, size_t row, Field field, Person person,
                                   Person *relative)
{
    Builder *builder = reader->builder;
    Span text = cell(reader, row, field);
    const char *noun = field == FIELD_SPOUSE ? "spouse" : "parent";
    *relative = NOBODY;
    if (value_is_unknown(text) && !(reader->zero_is_somebody && span_equal(text, SPAN("0"))))
        return PARLOR_OK;
    if (!reader->qualified)
        *relative = graph_find_id(builder->graph, text);
    if (*relative != NOBODY || is_placeholder(reader, row, text))
        return PARLOR_OK;
    if (!reader->qualified)
        TRY(find_inexactly(reader, text, relative));
    if (*relative != NOBODY && *relative != person) {
        builder_warn(builder, FINDING_INEXACT,
                     "no row has the id '%.*s', so the %s is taken to be %.*s", SPAN_ARG(text),
                     noun, SPAN_ARG(graph_id(builder->graph, *relative)));
        return PARLOR_OK;
    }
    bool added;
    TRY(person_in(reader, row, field, relative, &added));
    if (added)
        builder_warn(builder, FINDING_MISSING,
                     "the %s %.*s has no row, and is taken to be a founder", noun,
                     SPAN_ARG(graph_id(builder->graph, *relative)));
    return PARLOR_OK;
}

static parlor_status read_relatives(Reader *reader, size_t row)
{
    Builder *builder = reader->builder;
    Person person;
    Person relative;
    Person previous = NOBODY;
    bool added;
    TRY(person_in(reader, row, FIELD_ID, &person, &added));
    for (Field field = FIELD_FATHER; field <= FIELD_OTHER_PARENT; field++) {
        TRY(find_relative(reader, row, field, person, &relative));
        if (relative == NOBODY)
            continue;
        note_role(reader, relative, field);
        builder_record(builder, person)->selfed |= relative == previous;
        previous = relative;
        TRY(builder_parent(builder, person, relative, LINK_BIRTH));
    }
    TRY(find_relative(reader, row, FIELD_SPOUSE, person, &relative));
    return relative == NOBODY || relative == person
               ? PARLOR_OK
               : builder_partners(builder, person, relative, PARTNERS_COUPLE);
}

static parlor_status read_people(Reader *reader)
{
    TRY(find_repeated_ids(reader));
    for (size_t row = reader->layout.first_row; find_row(reader, &row); row++)
        TRY(read_person(reader, row));
    reader->with_rows = reader->builder->graph->count;
    settle_zero(reader);
    for (size_t row = reader->layout.first_row; find_row(reader, &row); row++) {
        if (has_id(reader, row))
            TRY(read_relatives(reader, row));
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
    Span name = cell(reader, row, FIELD_PARENT);
    if (!value_is_unknown(name) && !value_is_placeholder(name))
        TRY(builder_person_named(reader->builder, name, &parent));
    if (value_is_unknown(cell(reader, row, FIELD_ID)))
        return PARLOR_OK;
    TRY(builder_person_named(reader->builder, cell(reader, row, FIELD_ID), &child));
    TRY(builder_name(reader->builder, child, cell(reader, row, FIELD_NAME)));
    read_details(reader, row, child);
    return parent == NOBODY
               ? PARLOR_OK
               : builder_parent(reader->builder, child, parent, link_kind(reader, row));
}

static parlor_status read_rows(Reader *reader)
{
    const Layout *layout = &reader->layout;
    TRY(layout_find(&reader->layout, reader->sheet, reader->builder));
    reader->builder->bred = layout->bred;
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
    if (reader.name.failed)
        status = error_memory(builder->error);
    buffer_free(&reader.name);
    buffer_free(&reader.id);
    directory_free(&reader.rows);
    free(reader.namesakes.items);
    free(reader.roles.items);
    return status;
}
