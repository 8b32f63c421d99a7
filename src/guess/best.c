/* Choosing what a knowledge base should ask next. */
#include "guess/atom.h"
#include "guess/key.h"
#include "guess/knowledge.h"

/* Up to this many rows are asked about one by one, and more by halves. */
enum { MOST_SINGLY = 16 };

void knowledge_ask_by_name(Knowledge *knowledge)
{
    const Table *table = knowledge->table;
    const size_t *rows = knowledge->rows.items;
    size_t count = knowledge->rows.count / 2;
    if (knowledge->rows.count <= MOST_SINGLY) {
        count = 1;
        for (size_t i = 1; i < knowledge->rows.count; i++) {
            if (table_weight(table, knowledge->rows.items[i]) > table_weight(table, *rows))
                rows = &knowledge->rows.items[i];
        }
    }
    buffer_clear(&knowledge->best);
    buffer_clear(&knowledge->best_text);
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&knowledge->best, i ? " | " : "");
        atom_add_row(&knowledge->best, table, rows[i]);
    }
    buffer_add_text(&knowledge->best_text, "Is it ");
    if (count > 1)
        buffer_printf(&knowledge->best_text, "one of the %zu from %s to ", count,
                      table_row_name(table, rows[0]).data);
    buffer_printf(&knowledge->best_text, "%s?", table_row_name(table, rows[count - 1]).data);
}

parlor_status parlor_knowledge_best(parlor_knowledge *knowledge, const parlor_key_options *options,
                                    const parlor_observer *observer, const char **formula,
                                    parlor_error *error)
{
    *formula = NULL;
    TRY(knowledge_find_rows(knowledge, error));
    if (knowledge->rows.count < 2)
        return PARLOR_OK;
    Key *key;
    TRY(key_find_opening(knowledge->table, &(Scope){knowledge->row_set}, options, observer, &key,
                         error));
    buffer_free(&knowledge->best);
    buffer_free(&knowledge->best_text);
    const KeyNode *root = key->nodes.items;
    if (root->formula) {
        buffer_add_text(&knowledge->best, root->formula);
        question_add_text(&knowledge->best_text, knowledge->table, &root->question);
    } else {
        knowledge_ask_by_name(knowledge);
    }
    parlor_key_free(key);
    *formula = buffer_text(&knowledge->best);
    return knowledge->best.failed || knowledge->best_text.failed ? error_memory(error) : PARLOR_OK;
}
