/* The relations that need no rule: what the family file records, traits, and stated facts. */
#ifndef PARLOR_FAMILY_RULES_FACTS_H
#define PARLOR_FAMILY_RULES_FACTS_H

#include "family/rules/program.h"

typedef struct {
    const char *name;
    uint8_t arity;
    const char *meaning;
} FactKind;

/* Each of the relations that a family file gives in turn, then NULL. */
const FactKind *facts_kind(size_t index);

/* Names those relations; and then, unless a rule redefines them, ties them to the family. */
parlor_status facts_declare(Program *program, parlor_error *error);
parlor_status facts_connect(Program *program, parlor_error *error);

/* Records a fact about one or two people. The index is built once all are in. */
parlor_status facts_state(Program *program, Relation *relation, const Person *people,
                          parlor_error *error);
parlor_status facts_index_stated(Program *program, parlor_error *error);

/* The set for a call such as glasses(?x) or eyes(?x, blue). Where the table has no such thing
 * either, the error is that of an unknown relationship. */
parlor_status facts_find_trait(Program *program, const Formula *formula, const FormulaNode *call,
                               Relation **relation, parlor_error *error);

#endif
