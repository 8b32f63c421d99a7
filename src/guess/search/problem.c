#include "guess/search/problem.h"

#include "base/bitset.h"
#include "base/random.h"
#include "guess/search/traits.h"
#include "guess/sort.h"

#include <math.h>

/* The most units in all. An uncertain row may be asked far more questions, on its many paths. */
static const double most_units = 0x1p50;
static const double most_uncertain_units = 0x1p39;

typedef struct {
    Problem *problem;
    ARRAY(Keyed) rows;    /* each with its kind: the class, before classes are sorted */
    ARRAY(Keyed) weights; /* of each kind */
    Interner kinds;       /* their cells, as bytes */
    uint32_t *cells;
} Merger;

static bool is_whole(const Merger *merger, double scale)
{
    for (size_t i = 0; i < merger->rows.count; i++) {
        double units = table_weight(merger->problem->table, merger->rows.items[i].item) * scale;
        if (fabs(units - round(units)) > units * 0x1p-51)
            return false;
    }
    return true;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Decimal weights are kept exactly. Those with too many digits are rounded down, which keeps
 * every lower bound true. */
static void weigh_kinds(Merger *merger)
{
    Problem *problem = merger->problem;
    double sum = 0;
    for (size_t i = 0; i < merger->rows.count; i++)
        sum += table_weight(problem->table, merger->rows.items[i].item);
    double finest = (problem->uncertain ? most_uncertain_units : most_units) / fmax(sum, 1e-200);
    double scale = 1;
    while (scale <= finest && !is_whole(merger, scale))
        scale *= 10;
    bool exact = scale <= finest;
    scale = exact ? scale : finest;
    for (size_t i = 0; i < merger->rows.count; i++) {
        Keyed row = merger->rows.items[i];
        double units = table_weight(problem->table, row.item) * scale;
        merger->weights.items[row.key].key += (uint64_t)(exact ? round(units) : floor(units));
    }
    uint64_t divisor = 0;
    for (size_t i = 0; i < merger->weights.count; i++)
        divisor = common_divisor(merger->weights.items[i].key, divisor);
    for (size_t i = 0; divisor && i < merger->weights.count; i++)
        merger->weights.items[i].key /= divisor;
    problem->unit = (double)divisor / scale;
}

static bool add_row(Merger *merger, uint32_t row)
{
    const Problem *problem = merger->problem;
    for (size_t i = 0; i < problem->traits.count; i++) {
        const Trait *trait = &problem->traits.items[i];
        uint32_t state = trait->column->cells[row];
        merger->cells[i] = trait->merged ? trait->merged[state] : state;
    }
    Span bytes = {(const char *)merger->cells, problem->traits.count * sizeof *merger->cells};
    uint32_t kind = interner_add(&merger->kinds, bytes);
    return kind != INTERNER_NONE && ARRAY_PUSH(&merger->rows, (Keyed){kind, row}) &&
           (kind < merger->weights.count || ARRAY_PUSH(&merger->weights, (Keyed){0, kind}));
}

static SetKey key_of_class(const Problem *problem, size_t id, Random *random)
{
    if (!problem->keys_are_bitsets) {
        uint64_t low = random_next(random);
        return (SetKey){low, random_next(random)};
    }
    uint64_t bit = UINT64_C(1) << id % 64;
    return id < 64 ? (SetKey){bit, 0} : (SetKey){0, bit};
}

static void fill_classes(Merger *merger)
{
    Problem *problem = merger->problem;
    Keyed *kinds = merger->weights.items;
    size_t count = problem->class_count;
    sort_keyed(kinds, count, kinds + count);
    problem->equal_weights = kinds[0].key == kinds[count - 1].key;
    problem->keys_are_bitsets =
        count <= SET_KEY_BITS - (problem->uncertain ? SET_KEY_LEVEL_BITS : 0);
    Keyed *class_of = kinds + count;
    Random random = random_from_seed(0);
    for (uint32_t id = 0; id < count; id++) {
        Span cells = interner_get(&merger->kinds, kinds[id].item);
        memcpy(problem->cells + id * problem->traits.count, cells.data, cells.size);
        problem->tallies[id] =
            (Tally){key_of_class(problem, id, &random), (Cost)kinds[id].key, .count = 1};
        class_of[kinds[id].item].item = id;
    }
    Keyed *rows = merger->rows.items;
    for (size_t i = 0; i < merger->rows.count; i++)
        rows[i].key = class_of[rows[i].key].item;
    sort_keyed(rows, merger->rows.count, rows + merger->rows.count);
    for (uint32_t i = 0; i < merger->rows.count; i++) {
        problem->members[i] = rows[i].item;
        problem->first_member[rows[i].key + 1] = i + 1;
    }
}

static bool merge_rows(Merger *merger, const uint64_t *rows)
{
    Problem *problem = merger->problem;
    Arena *arena = &problem->arena;
    merger->cells = arena_alloc(arena, problem->traits.count + 1, sizeof *merger->cells);
    if (!merger->cells)
        return false;
    for (uint32_t row = 0; row < problem->table->row_count; row++) {
        if ((!rows || bitset_has(rows, row)) && !add_row(merger, row))
            return false;
    }
    size_t count = problem->class_count = merger->weights.count;
    problem->cells = arena_alloc(arena, count * problem->traits.count + 1, sizeof *problem->cells);
    problem->tallies = arena_alloc(arena, count, sizeof *problem->tallies);
    problem->members = arena_alloc(arena, merger->rows.count, sizeof *problem->members);
    problem->first_member = arena_alloc(arena, count + 1, sizeof *problem->first_member);
    if (!problem->cells || !problem->tallies || !problem->members || !problem->first_member ||
        !ARRAY_RESERVE(&merger->weights, 2 * count) ||
        !ARRAY_RESERVE(&merger->rows, 2 * merger->rows.count))
        return false;
    weigh_kinds(merger);
    fill_classes(merger);
    return true;
}

parlor_status problem_prepare(Problem *problem, const Table *table, const Scope *scope,
                              bool set_questions, parlor_error *error)
{
    *problem = (Problem){table, set_questions};
    if (scope->rows && bitset_next(scope->rows, bitset_words(table->row_count), 0) == BITSET_END)
        return error_set(error, PARLOR_ERROR_ARGUMENT, "no rows are left to tell apart");
    Merger merger = {problem};
    bool merged = traits_choose(problem, scope) && merge_rows(&merger, scope->rows);
    free(merger.rows.items);
    free(merger.weights.items);
    interner_free(&merger.kinds);
    return merged && traits_find_core(problem) ? PARLOR_OK : error_memory(error);
}

void problem_free(Problem *problem)
{
    free(problem->traits.items);
    arena_free(&problem->arena);
}
