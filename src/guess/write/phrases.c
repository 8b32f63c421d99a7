#include "guess/write/writer.h"
#include "text/plural.h"
#include "text/real.h"

#include <math.h>

static Buffer *start(Writer *writer)
{
    buffer_clear(&writer->phrase);
    return &writer->phrase;
}

static void add_rounded(Buffer *text, double number, int decimals)
{
    double scale = pow(10, decimals);
    real_add(text, round(number * scale) / scale);
}

Span phrase_title(Writer *writer)
{
    buffer_add_text(start(writer), "Key to ");
    buffer_add(&writer->phrase, writer->key->table->title);
    return buffer_span(&writer->phrase);
}

Span phrase_figures(Writer *writer)
{
    const Key *key = writer->key;
    size_t rows = key->table->row_count;
    Buffer *text = start(writer);
    buffer_printf(text, "%zu row%s. Questions: %stotal ", rows, plural(rows),
                  key->table->weights ? "weighted " : "");
    real_add(text, key->summary.total);
    buffer_add_text(text, ", mean ");
    add_rounded(text, key->summary.mean, 2);
    buffer_printf(text, ", worst case %zu.", key->summary.worst);
    if (key->repeats_rows)
        buffer_add_text(text, " A row that fits both answers counts at each place where it ends.");
    return buffer_span(text);
}

static void add_gap(Buffer *text, const parlor_key_summary *summary)
{
    double gap = summary->total - summary->lower_bound;
    buffer_add_text(text, "the lower bound on the total is ");
    real_add(text, summary->lower_bound);
    buffer_add_text(text, ", a gap of ");
    add_rounded(text, gap, gap > 0 && gap < 1 ? 3 - (int)log10(gap) : 3);
    buffer_add_text(text, " (");
    add_rounded(text, summary->total > 0 ? 100 * gap / summary->total : 0, 2);
    buffer_add_text(text, "%).");
}

Span phrase_proof(Writer *writer)
{
    const parlor_key_summary *summary = &writer->key->summary;
    bool worst_first = writer->key->options.minimize_worst;
    if (summary->optimal && worst_first)
        return SPAN(
            "Proven optimal: no key has a smaller worst case, or the same with a smaller total.");
    if (summary->optimal)
        return SPAN("Proven optimal: no key has a smaller total.");
    Buffer *text = start(writer);
    buffer_add_text(text, "Not proven shortest: ");
    if (worst_first)
        buffer_printf(text, "the lower bound on the worst case is %zu, and at %zu ",
                      summary->worst_lower_bound, summary->worst);
    add_gap(text, summary);
    return buffer_span(text);
}

Span phrase_question(Writer *writer, const KeyNode *node)
{
    question_add_text(start(writer), writer->key->table, &node->question);
    return buffer_span(&writer->phrase);
}

Span phrase_rows(Writer *writer, const KeyNode *leaf, const char *joint)
{
    Buffer *text = start(writer);
    for (size_t i = 0; i < leaf->row_count; i++) {
        buffer_add_text(text, i == 0 ? "" : i + 1 < leaf->row_count ? ", " : joint);
        buffer_add(text, table_row_name(writer->key->table, key_rows(writer->key, leaf)[i]));
    }
    return buffer_span(text);
}

Span phrase_origin(Writer *writer, const KeyNode *node)
{
    const KeyNode *parent = &writer->key->nodes.items[node->parent];
    Buffer *text = start(writer);
    if (node != parent)
        buffer_printf(text, "%u%c", parent->couplet, node == parent + 1 ? 'a' : 'b');
    return buffer_span(text);
}
