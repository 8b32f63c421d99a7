/* Rules files, and the relationship r if they define it. */
#include "fuzz/family.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    parlor_family *family = fuzz_load(FUZZ_PEDIGREE, (Span){(const char *)data, size});
    if (family) {
        fuzz_ask(family, SPAN("r(?x, ?y)"));
        fuzz_ask(family, SPAN("r(?x, Ed) & ~r(Al, ?x)"));
    }
    parlor_family_free(family);
    return 0;
}
