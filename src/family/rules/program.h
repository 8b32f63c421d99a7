/* All the relations that can be asked about one family: its facts, and what rules define. */
#ifndef PARLOR_FAMILY_RULES_PROGRAM_H
#define PARLOR_FAMILY_RULES_PROGRAM_H

#include "family/rules/relation.h"
#include "family/traits.h"

/* Set the first three fields and zero the rest. */
typedef struct {
    const Graph *graph;
    Directory *directory;
    const Traits *traits;

    Statements statements;
    ARRAY(Relation *) relations; /* a question's come last, and go when it does */
    Relation *equal;
    Interner keys; /* of the names */
    ARRAY(Relation *) named;
    Arena strings;
} Program;

/* Compiles `statements`, once all the files have been read into it. */
parlor_status program_compile(Program *program, const parlor_observer *observer,
                              parlor_error *error);

parlor_status program_add_relation(Program *program, RelationKind kind, size_t arity,
                                   Relation **relation, parlor_error *error);

/* Adds a relation of rules, which has none yet. */
parlor_status program_add_named(Program *program, Span name, size_t arity, Relation **relation,
                                parlor_error *error);

/* Ignores case, spaces, hyphens and underscores. Stores NULL if there is no such relation. */
parlor_status program_find(const Program *program, Span name, Relation **relation,
                           parlor_error *error);

/* The same, but it is an error unless the relation exists and is of two people. */
parlor_status program_find_pairs(const Program *program, Span name, Relation **relation,
                                 parlor_error *error);

/* Adds "; did you mean ...?" to the error, if a relation or a trait has a similar name. */
void program_suggest(const Program *program, Span name, parlor_error *error);

/* Whether the statement still counts, and if so for which relation; otherwise stores NULL. */
parlor_status program_subject(const Program *program, const Statement *statement,
                              Relation **relation, parlor_error *error);

/* Appends "Great-Grandmother" for great_grandmother. */
void program_add_title(Buffer *out, const Relation *relation);

/* Frees all but the first `count` relations. */
void program_truncate(Program *program, size_t count);

void program_free(Program *program);

#endif
