#include "support/unit.h"

void unit_assert_ok(parlor_status status, const parlor_error *error, const char *file, int line)
{
    if (status == PARLOR_OK)
        return;
    print_error("%s:%zu: %s\n", error->path, error->line, error->message);
    _fail(file, line);
}

void unit_assert_span(Span span, const char *expected, const char *file, int line)
{
    if (span_equal(span, span_of(expected)))
        return;
    print_error("\"%.*s\" != \"%s\"\n", (int)span.size, span.data, expected);
    _fail(file, line);
}

void unit_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}
