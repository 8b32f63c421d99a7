/* Simplifications of one relation. Those that it uses, its own component aside, come first. */
#ifndef PARLOR_FAMILY_RULES_REWRITE_H
#define PARLOR_FAMILY_RULES_REWRITE_H

#include "family/rules/program.h"

parlor_status rewrite_relation(Program *program, Relation *relation, parlor_error *error);

#endif
