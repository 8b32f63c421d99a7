#include "family/rules/plan.h"

/* The cheapest literal goes next. People have few parents, but may have many children. */
typedef enum {
    COST_TEST,
    COST_CALLED_TEST,
    COST_PARENTS,
    COST_CALL,
    COST_CHILDREN,
    COST_RECURSIVE_CALL,
    COST_WITHIN_RECURSION, /* last, where it may be a tail call */
    COST_UNREADY,
} Cost;

typedef struct {
    const Relation *relation;
    Procedure *procedure;
    uint64_t bound;
    uint64_t done; /* a bit for each literal */
    bool failed;
} Planner;

static bool is_known(const Planner *planner, Term term)
{
    return !(term_set(term) & ~planner->bound);
}

static const Relation *meaning_of(const Literal *literal)
{
    return literal->relation->same_as ? literal->relation->same_as : literal->relation;
}

static Cost cost_of(const Planner *planner, const Literal *literal)
{
    const Relation *relation = meaning_of(literal);
    uint64_t unknown = 0;
    size_t known = 0;
    for (size_t i = 0; i < relation->arity; i++) {
        if (is_known(planner, literal->terms[i]))
            known++;
        else if (unknown & term_set(literal->terms[i]) || literal->negated)
            return COST_UNREADY;
        else
            unknown |= term_set(literal->terms[i]);
    }
    if (unknown && !known)
        return COST_UNREADY;
    if (relation->kind == RELATION_LINKS && unknown)
        return is_known(planner, literal->terms[1]) ? COST_PARENTS : COST_CHILDREN;
    if (relation->kind != RELATION_RULES)
        return COST_TEST;
    if (relation->component == planner->relation->component)
        return COST_WITHIN_RECURSION;
    if (!unknown)
        return COST_CALLED_TEST;
    return relation->recursive ? COST_RECURSIVE_CALL : COST_CALL;
}

static void add_slot(Slots *slots, uint8_t slot)
{
    slots->slots[slots->count++] = slot;
}

static uint8_t slot_of(Planner *planner, Term term)
{
    Procedure *procedure = planner->procedure;
    if (term_is_variable(term))
        return term_number(term);
    planner->failed |= !ARRAY_PUSH(&procedure->constants, term);
    return (uint8_t)(procedure->variable_count + procedure->constants.count - 1);
}

static void add_step(Planner *planner, Step step)
{
    Procedure *procedure = planner->procedure;
    step.retry = procedure->last_retry;
    if (step.kind <= STEP_CALL && step.outputs.count && !step.probes)
        procedure->last_retry = (int)procedure->steps.count;
    for (size_t i = 0; i < step.outputs.count; i++)
        planner->bound |= UINT64_C(1) << step.outputs.slots[i];
    planner->failed |= !ARRAY_PUSH(&procedure->steps, step);
}

/* For ancestor(?a, Ann) with many values of ?a, finding all of Ann's ancestors once is quicker
 * than a search for each. */
static bool suits_probing(const Planner *planner, const Literal *literal)
{
    const Relation *relation = meaning_of(literal);
    return relation->recursive && relation->component != planner->relation->component &&
           relation->arity == 2 && is_known(planner, literal->terms[0]) &&
           is_known(planner, literal->terms[1]) &&
           term_is_variable(literal->terms[0]) != term_is_variable(literal->terms[1]);
}

static void add_literal(Planner *planner, const Literal *literal)
{
    const Relation *relation = meaning_of(literal);
    Step step = {.negated = literal->negated,
                 .links = relation->links,
                 .members = relation->members,
                 .relation = literal->relation,
                 .within = relation->component == planner->relation->component,
                 .probes = suits_probing(planner, literal)};
    for (size_t i = 0; i < relation->arity; i++) {
        Term term = literal->terms[i];
        bool input = step.probes ? !term_is_variable(term) : is_known(planner, term);
        step.arguments[i % 2] = slot_of(planner, term);
        step.given |= (unsigned)input << i;
        add_slot(input ? &step.inputs : &step.outputs, step.arguments[i % 2]);
    }
    step.distinct = !step.within && relation_is_irreflexive(relation);
    if (relation->kind == RELATION_RULES)
        step.kind = STEP_CALL;
    else if (relation->kind == RELATION_SET)
        step.kind = STEP_MEMBER;
    else if (relation->kind == RELATION_EQUAL)
        step.kind = step.outputs.count ? STEP_COPY : STEP_EQUAL;
    else
        step.kind = step.outputs.count ? STEP_FOLLOW : STEP_LINKED;
    if (step.kind == STEP_FOLLOW && !(step.given & 1))
        step.links.forward = relation->links.backward;
    add_step(planner, step);
}

/* Tries everybody for the first unknown among the terms. False if there is none. */
static bool try_everyone(Planner *planner, const Term *terms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_known(planner, terms[i])) {
            add_step(planner, (Step){STEP_EVERYONE, .outputs = {{term_number(terms[i])}, 1}});
            return true;
        }
    }
    return false;
}

/* False when no literal is left. */
static bool add_next_step(Planner *planner)
{
    const Clause *clause = planner->procedure->clause;
    const Literal *best = NULL;
    Cost least = COST_UNREADY;
    for (size_t i = 0; i < clause->count; i++) {
        const Literal *literal = &clause->literals[i];
        if (planner->done >> i & 1)
            continue;
        Cost cost = cost_of(planner, literal);
        if (!best || cost < least || (cost == least && best->negated && !literal->negated)) {
            best = literal;
            least = cost;
        }
    }
    if (!best)
        return false;
    if (least == COST_UNREADY)
        return try_everyone(planner, best->terms, best->relation->arity);
    planner->done |= UINT64_C(1) << (best - clause->literals);
    add_literal(planner, best);
    return true;
}

static uint8_t count_variables(const Relation *relation, const Clause *clause)
{
    uint64_t variables = 0;
    for (size_t i = 0; i < relation->arity; i++)
        variables |= term_set(clause->head[i]);
    for (size_t i = 0; i < clause->count; i++) {
        for (size_t j = 0; j < clause->literals[i].relation->arity; j++)
            variables |= term_set(clause->literals[i].terms[j]);
    }
    return variables ? (uint8_t)(RULE_MOST_VARIABLES - __builtin_clzll(variables)) : 0;
}

static bool plan_clause(Procedure *procedure, const Plan *plan, const Clause *clause)
{
    const Relation *relation = plan->relation;
    Planner planner = {relation, procedure};
    *procedure =
        (Procedure){clause, .last_retry = -1, .variable_count = count_variables(relation, clause)};
    for (size_t i = 0; i < relation->arity; i++) {
        bool input = plan->given >> i & 1;
        add_slot(input ? &procedure->inputs : &procedure->outputs, term_number(clause->head[i]));
        planner.bound |= input ? term_set(clause->head[i]) : 0;
    }
    while (add_next_step(&planner) || try_everyone(&planner, clause->head, relation->arity))
        continue;
    if (!planner.failed && procedure->steps.count) {
        Step *last = &ARRAY_LAST(&procedure->steps);
        last->tail = last->within && plan->width > 0 &&
                     memcmp(&last->outputs, &procedure->outputs, sizeof(Slots)) == 0;
    }
    return !planner.failed;
}

static Plan *find_or_make(Relation *relation, unsigned given)
{
    Plan *plan = relation->plans;
    while (plan && plan->given != given)
        plan = plan->next;
    if (plan || !(plan = array_new(1, sizeof *plan)))
        return plan;
    uint8_t inputs = (uint8_t)__builtin_popcount(given);
    *plan = (Plan){relation, given, inputs, (uint8_t)(relation->arity - inputs)};
    bool planned = ARRAY_RESERVE(&plan->procedures, relation->clauses.count);
    for (size_t i = 0; planned && i < relation->clauses.count; i++)
        planned = plan_clause(&plan->procedures.items[plan->procedures.count++], plan,
                              &relation->clauses.items[i]);
    if (!planned) {
        plans_free(plan);
        return NULL;
    }
    plan->next = relation->plans;
    relation->plans = plan;
    return plan;
}

typedef ARRAY(Plan *) PlanList;

static bool queue_plan(PlanList *queue, Plan *plan)
{
    if (!plan || (!plan->linked && !ARRAY_PUSH(queue, plan)))
        return false;
    plan->linked = true;
    return true;
}

static bool link_calls(PlanList *queue, const Plan *plan)
{
    for (size_t i = 0; i < plan->procedures.count; i++) {
        for (size_t j = 0; j < plan->procedures.items[i].steps.count; j++) {
            Step *step = &plan->procedures.items[i].steps.items[j];
            if (step->kind != STEP_CALL)
                continue;
            step->callee = find_or_make(step->relation, step->given);
            if (!queue_plan(queue, step->callee))
                return false;
        }
    }
    return true;
}

const Plan *plan_for(Relation *relation, unsigned given)
{
    PlanList queue = {0};
    Plan *plan = find_or_make(relation, given);
    bool linked = queue_plan(&queue, plan);
    for (size_t i = 0; linked && i < queue.count; i++)
        linked = link_calls(&queue, queue.items[i]);
    for (size_t i = 0; i < queue.count; i++)
        queue.items[i]->linked = linked;
    free(queue.items);
    return linked ? plan : NULL;
}

void plans_free(Plan *first)
{
    while (first) {
        Plan *plan = first;
        first = plan->next;
        for (size_t i = 0; i < plan->procedures.count; i++) {
            free(plan->procedures.items[i].steps.items);
            free(plan->procedures.items[i].constants.items);
        }
        free(plan->procedures.items);
        free(plan);
    }
}
