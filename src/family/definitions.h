/* A family in logic, for a document: the traits, the rules that are in force, and the facts. */
#ifndef PARLOR_FAMILY_DEFINITIONS_H
#define PARLOR_FAMILY_DEFINITIONS_H

#include "family/rules/program.h"
#include "formats/document.h"

#define DEFINITIONS_MOST_PEOPLE 200000

/* Adds two sections: guesswho's description of the traits, and then the relationships. */
parlor_status definitions_add(Document *document, const Program *program, parlor_error *error);

#endif
