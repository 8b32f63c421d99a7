/* What is behind a parlor_family.
 *
 *     read/     files of each format, into the Graph
 *     rules/    relationships that rules define: compiling, solving, explaining
 *     relate/   how any two people are related: names, paths, coefficients, charts */
#ifndef PARLOR_FAMILY_FAMILY_H
#define PARLOR_FAMILY_FAMILY_H

#include "family/read/findings.h"
#include "family/relate/relate.h"
#include "family/rules/program.h"
#include "parlor/family.h"

struct parlor_family {
    Graph graph;
    Directory directory;
    Traits traits;
    Program program;
    Relater relater;
    ARRAY(size_t) ancestors; /* for parlor_family_relate() */
};

/* As parlor_family_load(), but lists what is wrong with the file instead of reporting it.
 * If there is a loop, only the family's `graph` may be used. */
parlor_status family_check(const char *path, const parlor_family_options *options,
                           const parlor_observer *observer, Findings *findings,
                           parlor_family **family, parlor_error *error);

/* A family with the built-in rules and those of `rules`, which may be NULL. */
parlor_status family_from_sources(Source *people, Source *rules, parlor_family **family,
                                  parlor_error *error);

#endif
