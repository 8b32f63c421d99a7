/* How to evaluate a relation when certain of its arguments are given: for each clause, its
 * literals as steps, in an order that starts from what is known. */
#ifndef PARLOR_FAMILY_RULES_PLAN_H
#define PARLOR_FAMILY_RULES_PLAN_H

#include "family/rules/relation.h"

/* A slot holds a person while a clause runs: one for each variable, then one for each constant. */
enum {
    PLAN_MOST_SLOTS = RULE_MOST_VARIABLES + CLAUSE_MOST_CONSTANTS,
    PLAN_MOST_STEPS = RULE_MOST_VARIABLES + CLAUSE_MOST_LITERALS,
};

typedef struct {
    uint8_t slots[RULE_MOST_ARGUMENTS];
    uint8_t count;
} Slots;

typedef enum {
    STEP_EVERYONE, /* these give their outputs each value in turn */
    STEP_FOLLOW,
    STEP_CALL,
    STEP_COPY, /* these pass at most once */
    STEP_EQUAL,
    STEP_MEMBER,
    STEP_LINKED,
} StepKind;

typedef struct Plan Plan;

typedef struct {
    StepKind kind;
    bool negated;
    Slots inputs;
    Slots outputs;
    int retry; /* the last step before this one that may have another value; -1 if none */

    Links links; /* STEP_FOLLOW goes forward, and they are turned to suit */
    const uint64_t *members;

    Relation *relation; /* the rest is for STEP_CALL */
    unsigned given;     /* a bit for each argument that is an input */
    Plan *callee;
    bool within;   /* the call is part of a recursion */
    bool tail;     /* and its answers are those of the clause */
    bool probes;   /* its one output is known already, and is looked for among the answers */
    bool distinct; /* the two arguments must differ */
    uint8_t arguments[2];
} Step;

typedef struct {
    const Clause *clause;
    ARRAY(Step) steps;
    int last_retry; /* as Step.retry, from the end */
    Slots inputs;
    Slots outputs;
    uint8_t variable_count;
    ARRAY(Person) constants;
} Procedure;

struct Plan {
    Relation *relation;
    unsigned given;
    uint8_t input_count;
    uint8_t width; /* of an answer */
    ARRAY(Procedure) procedures;
    Plan *next;  /* of the same relation */
    bool linked; /* to the plans that it calls, and they to theirs */
};

/* Made once for each relation of rules and choice of arguments, and never changed after that, so
 * threads may share it. NULL when memory runs out. */
const Plan *plan_for(Relation *relation, unsigned given);

void plans_free(Plan *first);

#endif
