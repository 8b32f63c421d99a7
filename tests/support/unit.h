/* cmocka, and what the unit tests share. */
#ifndef PARLOR_TESTS_UNIT_H
#define PARLOR_TESTS_UNIT_H

#include "base/array.h"
#include "base/buffer.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

/* Fails with the message in `error` unless `status` is PARLOR_OK. */
#define assert_ok(status, error) unit_assert_ok(status, error, __FILE__, __LINE__)
#define assert_span(span, expected) unit_assert_span(span, expected, __FILE__, __LINE__)
#define assert_contains(text, part) unit_assert_contains(text, part, __FILE__, __LINE__)

void unit_assert_ok(parlor_status status, const parlor_error *error, const char *file, int line);
void unit_assert_span(Span span, const char *expected, const char *file, int line);
void unit_assert_contains(const char *text, const char *part, const char *file, int line);

#endif
