#include "guess/search/traits.h"

#include "guess/search/bounds.h"

enum {
    MOST_LISTS_COMPARED = 500,
    MOST_CELLS_COMPARED = 10 * 1000 * 1000, /* a smaller core only weakens the bounds */
};

static bool states_overlap(const Column *column, uint32_t one, uint32_t other)
{
    if (one == other || one == column_unknown(column) || other == column_unknown(column))
        return true;
    if (one < column->value_count && other < column->value_count)
        return false;
    ValueList a =
        one < column->value_count ? (ValueList){&one, 1} : column_alternatives(column, one);
    ValueList b =
        other < column->value_count ? (ValueList){&other, 1} : column_alternatives(column, other);
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        if (a.items[i] == b.items[j])
            return true;
        if (a.items[i] < b.items[j])
            i++;
        else
            j++;
    }
    return false;
}

static bool needs_own_question(const Column *column, uint32_t state)
{
    ValueList list = column_alternatives(column, state);
    uint32_t last = list.items[list.count - 1];
    if (column->kind == COLUMN_NUMBER)
        return last >= column->number_count || last - list.items[0] >= list.count;
    if (column->alternatives.count > MOST_LISTS_COMPARED)
        return true;
    for (uint32_t other = column_unknown(column); other < column_state_count(column); other++) {
        if (!states_overlap(column, state, other))
            return true;
    }
    return false;
}

bool problem_can_ban(const Column *column, uint32_t value, bool set_questions)
{
    if (column->alternatives.count)
        return false;
    if (column->kind == COLUMN_NUMBER)
        return value + 1 < column->number_count;
    return !set_questions || column->value_count <= 3;
}

/* A question is banned by merging the values that only it could tell apart. */
static bool ban_value(Problem *problem, Trait *trait, uint32_t value)
{
    const Column *column = trait->column;
    bool threshold = column->kind == COLUMN_NUMBER;
    if (!problem_can_ban(column, value, problem->set_questions))
        return true;
    uint32_t states = column_state_count(column);
    if (!trait->merged) {
        trait->merged = arena_alloc(&problem->arena, states, sizeof *trait->merged);
        if (!trait->merged)
            return false;
        for (uint32_t state = 0; state < states; state++)
            trait->merged[state] = state;
    }
    if (!threshold && trait->unasked == COLUMN_NO_VALUE)
        trait->unasked = value;
    uint32_t from = trait->merged[value];
    uint32_t into = threshold ? trait->merged[value + 1] : trait->unasked;
    for (uint32_t state = 0; state < states; state++) {
        if (trait->merged[state] == from)
            trait->merged[state] = into;
    }
    return true;
}

static bool add_trait(Problem *problem, const Scope *scope, uint32_t index)
{
    const Column *column = &problem->table->columns.items[index];
    Trait trait = {column, index, COLUMN_NO_VALUE};
    for (size_t i = 0; i < scope->ban_count; i++) {
        Ban ban = scope->bans[i];
        if (ban.column != index)
            continue;
        if (ban.value == COLUMN_NO_VALUE || column->value_count == 2)
            return true;
        if (!ban_value(problem, &trait, ban.value))
            return false;
    }
    trait.asked_lists =
        arena_alloc(&problem->arena, column->alternatives.count + 1, sizeof(uint32_t));
    if (!trait.asked_lists)
        return false;
    for (uint32_t state = column_unknown(column) + 1; state < column_state_count(column); state++) {
        if (needs_own_question(column, state))
            trait.asked_lists[trait.asked_list_count++] = state;
    }
    problem->uncertain |= column->uncertain;
    return ARRAY_PUSH(&problem->traits, trait);
}

bool traits_choose(Problem *problem, const Scope *scope)
{
    for (uint32_t index = 0; index < problem->table->columns.count; index++) {
        if (problem->table->columns.items[index].value_count > 1 &&
            !add_trait(problem, scope, index))
            return false;
    }
    return true;
}

static void join_core(Tally *tally)
{
    tally->core_count = 1;
    tally->core_weight = tally->weight;
    tally->core_inner = bounds_uniform(tally->weight);
}

/* Classes that differ in a column without uncertain cells can be told apart, so each is compared
 * only with the core classes of its group: those that are the same in all such columns. */
typedef struct {
    Problem *problem;
    Interner groups;
    uint32_t *group_of;
    uint32_t *latest;   /* the core class that each group gained last, plus one */
    uint32_t *previous; /* the one before each core class, plus one */
    size_t compared;
} Core;

static bool is_certain(const Problem *problem, size_t id)
{
    for (size_t i = 0; i < problem->traits.count; i++) {
        if (problem_cells(problem, id)[i] >= problem->traits.items[i].column->value_count)
            return false;
    }
    return true;
}

static bool can_tell_apart(Core *core, size_t one, size_t other)
{
    const Problem *problem = core->problem;
    for (size_t i = 0; i < problem->traits.count; i++) {
        if (++core->compared > MOST_CELLS_COMPARED)
            return false;
        if (!states_overlap(problem->traits.items[i].column, problem_cells(problem, one)[i],
                            problem_cells(problem, other)[i]))
            return true;
    }
    return false;
}

static void offer_to_core(Core *core, uint32_t id, bool certain)
{
    uint32_t *latest = &core->latest[core->group_of[id]];
    for (uint32_t rival = *latest; rival && !certain; rival = core->previous[rival - 1]) {
        if (!can_tell_apart(core, id, rival - 1))
            return;
    }
    join_core(&core->problem->tallies[id]);
    core->previous[id] = *latest;
    *latest = id + 1;
}

static bool find_groups(Core *core)
{
    const Problem *problem = core->problem;
    Buffer cells = {0};
    for (size_t id = 0; id < problem->class_count && !cells.failed; id++) {
        buffer_clear(&cells);
        for (size_t i = 0; i < problem->traits.count; i++) {
            if (!problem->traits.items[i].column->uncertain)
                buffer_add(&cells, (Span){(const char *)&problem_cells(problem, id)[i], 4});
        }
        core->group_of[id] = interner_add(&core->groups, buffer_span(&cells));
        cells.failed |= core->group_of[id] == INTERNER_NONE;
    }
    bool found = !cells.failed;
    buffer_free(&cells);
    return found;
}

bool traits_find_core(Problem *problem)
{
    size_t count = problem->class_count;
    if (!problem->uncertain) {
        for (size_t id = 0; id < count; id++)
            join_core(&problem->tallies[id]);
        return true;
    }
    uint32_t *room = array_new(3 * count, sizeof *room);
    if (!room)
        return false;
    Core core = {problem, {{0}}, room, room + count, room + 2 * count};
    bool grouped = find_groups(&core);
    for (int certain = 1; grouped && certain >= 0; certain--) {
        for (uint32_t id = (uint32_t)count; id--;) {
            if (is_certain(problem, id) == certain)
                offer_to_core(&core, id, certain);
        }
    }
    interner_free(&core.groups);
    free(room);
    return grouped;
}
