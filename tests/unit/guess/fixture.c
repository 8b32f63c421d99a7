#include "fixture.h"

Table *table_of(const char *csv, parlor_table_options options)
{
    Source source = source_from_memory("test.csv", span_of(csv));
    Table *table;
    parlor_error error;
    assert_ok(table_read(&source, &options, NULL, &table, &error), &error);
    source_close(&source);
    return table;
}

Table *characters(void)
{
    Table *table;
    parlor_error error;
    assert_ok(parlor_table_load(NULL, NULL, NULL, &table, &error), &error);
    return table;
}
