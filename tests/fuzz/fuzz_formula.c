/* Whatever parses must print as something that parses to as many nodes and prints the same. */
#include "fuzz/fuzz.h"

#include "logic/formula.h"

static size_t reprint(Span text, Notation notation, Buffer *printed)
{
    Formula formula;
    parlor_error error;
    size_t nodes = 0;
    if (formula_parse(&formula, text, &error) == PARLOR_OK) {
        nodes = formula.nodes.count;
        formula_print(printed, &formula, formula_root(&formula), notation);
    }
    formula_free(&formula);
    return nodes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer once = {0};
    Buffer twice = {0};
    Notation notation = size % 2 ? NOTATION_ASCII : NOTATION_SYMBOLS;
    size_t nodes = reprint((Span){(const char *)data, size}, notation, &once);
    if (nodes != reprint(buffer_span(&once), notation, &twice) ||
        !span_equal(buffer_span(&once), buffer_span(&twice)))
        abort();
    buffer_free(&once);
    buffer_free(&twice);
    return 0;
}
