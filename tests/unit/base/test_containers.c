#include "support/unit.h"

#include "base/arena.h"
#include "base/bitset.h"
#include "base/interner.h"
#include "base/random.h"

#include <stdio.h>

TEST(a_buffer_grows_and_remembers_failure)
{
    Buffer buffer = {0};
    assert_string_equal(buffer_text(&buffer), "");
    buffer_printf(&buffer, "%0200d", 7);
    buffer_add_text(&buffer, "!");
    assert_int_equal(strlen(buffer_text(&buffer)), 201);
    assert_span(span_from(buffer_span(&buffer), 198), "07!");
    assert_false(buffer_reserve(&buffer, SIZE_MAX));
    assert_int_equal(buffer_status(&buffer, NULL), PARLOR_ERROR_MEMORY);
    assert_null(buffer_take(&buffer));
}

TEST(an_array_survives_a_size_that_overflows)
{
    ARRAY(uint64_t) numbers = {0};
    for (uint64_t i = 0; i < 1000; i++)
        assert_true(ARRAY_PUSH(&numbers, i));
    assert_false(ARRAY_RESERVE(&numbers, SIZE_MAX / 2));
    assert_int_equal(ARRAY_LAST(&numbers), 999);
    free(numbers.items);
}

TEST(an_arena_aligns_and_never_moves)
{
    Arena arena = {0};
    const char *first = arena_copy(&arena, SPAN("odd"));
    for (size_t size = 1; size < 4000000; size *= 3)
        assert_int_equal((uintptr_t)arena_alloc(&arena, size, 1) % _Alignof(max_align_t), 0);
    assert_null(arena_alloc(&arena, SIZE_MAX / 2, 4));
    assert_string_equal(first, "odd");
    arena_free(&arena);
}

TEST(an_interner_numbers_strings_in_order)
{
    Interner interner = {0};
    assert_int_equal(interner_find(&interner, SPAN("")), INTERNER_NONE);
    for (uint32_t i = 0; i < 20000; i++) {
        char text[16];
        snprintf(text, sizeof text, "%.0u", i % 10000);
        assert_int_equal(interner_add(&interner, span_of(text)), i % 10000);
    }
    assert_int_equal(interner_find(&interner, SPAN("42")), 42);
    assert_int_equal(interner_find(&interner, SPAN("042")), INTERNER_NONE);
    assert_span(interner_get(&interner, 0), "");
    assert_span(interner_get(&interner, 9999), "9999");
    interner_free(&interner);
}

TEST(a_bitset_is_walked_across_words)
{
    uint64_t set[3] = {0};
    bitset_fill(set, 130);
    assert_true(set[0] == UINT64_MAX && set[1] == UINT64_MAX && set[2] == 3);
    for (size_t i = 1; i < 127; i++)
        bitset_remove(set, i);
    size_t sum = 0;
    BITSET_FOR_EACH (member, set, 3)
        sum += member;
    assert_int_equal(sum, 0 + 127 + 128 + 129);
}

/* Seeds are shown to users, so the stream is part of the interface. */
TEST(the_random_stream_is_xoshiro256_seeded_by_splitmix)
{
    assert_int_equal(random_from_seed(0).state[0], UINT64_C(0xE220A8397B1DCDAF));
    Random random = {{1, 2, 3, 4}};
    assert_int_equal(random_next(&random), 11520);
    assert_int_equal(random_next(&random), 0);
    assert_int_equal(random_next(&random), 1509978240);
    assert_int_equal(random_next(&random), UINT64_C(1215971899390074240));
}

TEST(random_numbers_below_a_large_bound_are_unbiased)
{
    /* Without rejection, every third value of this range would come twice as often. */
    Random random = random_from_seed(1);
    size_t counts[3] = {0};
    for (int i = 0; i < 30000; i++)
        counts[random_below(&random, UINT32_C(3) << 30) % 3]++;
    for (int i = 0; i < 3; i++)
        assert_in_range(counts[i], 9600, 10400);
}

RUN_TESTS(cmocka_unit_test(a_buffer_grows_and_remembers_failure),
          cmocka_unit_test(an_array_survives_a_size_that_overflows),
          cmocka_unit_test(an_arena_aligns_and_never_moves),
          cmocka_unit_test(an_interner_numbers_strings_in_order),
          cmocka_unit_test(a_bitset_is_walked_across_words),
          cmocka_unit_test(the_random_stream_is_xoshiro256_seeded_by_splitmix),
          cmocka_unit_test(random_numbers_below_a_large_bound_are_unbiased))
