/* Rules files, and the relationship r if they define it. */
#include "fuzz/family.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Source people = source_from_memory(
        "family", SPAN("id,father,mother\nAl,0,0\nBea,0,0\nCy,Al,Bea\nDi,Al,Bea\nEd,Cy,Di\n"));
    Source rules = source_from_memory("rules", (Span){(const char *)data, size});
    parlor_family *family;
    parlor_error error;
    (void)family_from_sources(&people, &rules, &family, &error);
    source_close(&people);
    source_close(&rules);
    if (family) {
        fuzz_ask(family, SPAN("r(?x, ?y)"));
        fuzz_ask(family, SPAN("r(?x, Ed) & ~r(Al, ?x)"));
    }
    parlor_family_free(family);
    return 0;
}
