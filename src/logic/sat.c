/* PicoSAT aborts when an allocation fails. So it is given an allocator that jumps out instead, and
 * that lists its blocks, so that a solver left half-changed can still be freed. Clauses wait in a
 * queue, which leaves one place from which PicoSAT is called. */
#include "logic/sat.h"

#include <picosat/picosat.h>
#include <setjmp.h>
#include <stdalign.h>

enum { MOST_VARIABLES = 1 << 26 };

typedef struct Block {
    alignas(max_align_t) struct Block *next;
    struct Block *previous;
} Block;

struct Sat {
    PicoSAT *sat;
    Block blocks; /* the head of a ring */
    jmp_buf escape;
    ARRAY(int) queue; /* clauses, each ended by 0 */
    int variables;
    bool failed;
};

static void *link_block(Sat *solver, Block *block)
{
    *block = (Block){solver->blocks.next, &solver->blocks};
    block->next->previous = block->previous->next = block;
    return block + 1;
}

static Block *unlink_block(void *memory)
{
    if (!memory)
        return NULL;
    Block *block = (Block *)memory - 1;
    block->next->previous = block->previous;
    block->previous->next = block->next;
    return block;
}

static void release(void *context, void *memory, size_t size)
{
    (void)context;
    (void)size;
    free(unlink_block(memory));
}

static void *resize(void *context, void *memory, size_t old_size, size_t size)
{
    (void)old_size;
    Sat *solver = context;
    Block *old = unlink_block(memory);
    Block *block = size ? realloc(old, sizeof *block + size) : NULL;
    if (block)
        return link_block(solver, block);
    free(old);
    if (size)
        longjmp(solver->escape, 1);
    return NULL;
}

static void *allocate(void *context, size_t size)
{
    return resize(context, NULL, 0, size);
}

parlor_status sat_new(Sat **solver, parlor_error *error)
{
    *solver = calloc(1, sizeof **solver);
    if (!*solver)
        return error_memory(error);
    (*solver)->blocks = (Block){&(*solver)->blocks, &(*solver)->blocks};
    return PARLOR_OK;
}

void sat_free(Sat *solver)
{
    if (!solver)
        return;
    for (Block *block = solver->blocks.next, *next; block != &solver->blocks; block = next) {
        next = block->next;
        free(block);
    }
    free(solver->queue.items);
    free(solver);
}

int sat_new_variable(Sat *solver)
{
    solver->failed |= solver->variables == MOST_VARIABLES;
    return solver->failed ? 1 : ++solver->variables;
}

size_t sat_variable_count(const Sat *solver)
{
    return (size_t)solver->variables;
}

void sat_add_clause(Sat *solver, const int *literals, size_t count)
{
    for (size_t i = 0; i <= count; i++)
        solver->failed |= !ARRAY_PUSH(&solver->queue, i < count ? literals[i] : 0);
}

static int define_and(Sat *solver, int a, int b)
{
    int both = sat_new_variable(solver);
    sat_add_clause(solver, (int[]){-both, a}, 2);
    sat_add_clause(solver, (int[]){-both, b}, 2);
    sat_add_clause(solver, (int[]){both, -a, -b}, 3);
    return both;
}

static int define_xor(Sat *solver, int a, int b)
{
    int differ = sat_new_variable(solver);
    sat_add_clause(solver, (int[]){-differ, a, b}, 3);
    sat_add_clause(solver, (int[]){-differ, -a, -b}, 3);
    sat_add_clause(solver, (int[]){differ, -a, b}, 3);
    sat_add_clause(solver, (int[]){differ, a, -b}, 3);
    return differ;
}

static int define_true(Sat *solver)
{
    int truth = sat_new_variable(solver);
    sat_add_clause(solver, &truth, 1);
    return truth;
}

/* Tseitin's encoding: a variable for each binary operator. 0 for any other kind of node. */
static int define_operator(Sat *solver, const FormulaNode *node, const int *literals)
{
    switch (node->kind) {
    case FORMULA_TRUE:
        return define_true(solver);
    case FORMULA_FALSE:
        return -define_true(solver);
    case FORMULA_NOT:
        return -literals[node->left];
    case FORMULA_AND:
        return define_and(solver, literals[node->left], literals[node->right]);
    case FORMULA_OR:
        return -define_and(solver, -literals[node->left], -literals[node->right]);
    case FORMULA_IMPLIES:
        return -define_and(solver, literals[node->left], -literals[node->right]);
    case FORMULA_XOR:
        return define_xor(solver, literals[node->left], literals[node->right]);
    case FORMULA_IFF:
        return -define_xor(solver, literals[node->left], literals[node->right]);
    default:
        return 0;
    }
}

parlor_status sat_encode(Sat *solver, const Formula *formula, SatAtom *atom, void *context,
                         int *literal, parlor_error *error)
{
    int *literals = array_new(formula->nodes.count, sizeof *literals);
    if (!literals)
        return error_memory(error);
    parlor_status status = PARLOR_OK;
    for (size_t i = 0; status == PARLOR_OK && i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        literals[i] = define_operator(solver, node, literals);
        if (node->kind == FORMULA_EXISTS)
            status = formula_error(formula, node, error, PARLOR_ERROR_INPUT,
                                   "propositional logic has no quantifiers");
        else if (!literals[i])
            status = atom(context, formula, node, &literals[i], error);
    }
    *literal = literals[formula_root(formula)];
    free(literals);
    return status == PARLOR_OK && solver->failed ? error_memory(error) : status;
}

typedef struct {
    const int *assumptions;
    size_t count;
    bool minimise;
    bool satisfiable;
    const int *conflict; /* ended by 0; PicoSAT's own */
} Query;

static void run(Sat *solver, Query *query)
{
    if (!solver->sat)
        solver->sat = picosat_minit(solver, allocate, resize, release);
    for (size_t i = 0; i < solver->queue.count; i++)
        picosat_add(solver->sat, solver->queue.items[i]);
    solver->queue.count = 0;
    for (size_t i = 0; i < query->count; i++)
        picosat_assume(solver->sat, query->assumptions[i]);
    query->satisfiable = picosat_sat(solver->sat, -1) == PICOSAT_SATISFIABLE;
    if (query->minimise && !query->satisfiable)
        query->conflict = picosat_mus_assumptions(solver->sat, NULL, NULL, 0);
}

static parlor_status run_guarded(Sat *solver, Query *query, parlor_error *error)
{
    if (solver->failed)
        return error_memory(error);
    if (setjmp(solver->escape)) {
        solver->failed = true;
        return error_memory(error);
    }
    run(solver, query);
    return PARLOR_OK;
}

parlor_status sat_check(Sat *solver, const int *assumptions, size_t count, bool *satisfiable,
                        parlor_error *error)
{
    Query query = {assumptions, count};
    parlor_status status = run_guarded(solver, &query, error);
    *satisfiable = query.satisfiable;
    return status;
}

parlor_status sat_find_conflict(Sat *solver, const int *assumptions, size_t count, bool *needed,
                                parlor_error *error)
{
    Query query = {assumptions, count, true};
    TRY(run_guarded(solver, &query, error));
    bool *room = array_new(2 * (size_t)solver->variables + 1, sizeof *room);
    if (!room)
        return error_memory(error);
    bool *in_conflict = room + solver->variables;
    for (const int *literal = query.conflict; literal && *literal; literal++)
        in_conflict[*literal] = true;
    /* Of assumptions that are the same literal, only the last is needed. */
    for (size_t i = count; i--;) {
        needed[i] = in_conflict[assumptions[i]];
        in_conflict[assumptions[i]] = false;
    }
    free(room);
    return PARLOR_OK;
}
