/* Finds the shortest key to the built-in characters, then plays one game through the knowledge
 * base: pick the best question, ask the hidden character, tell the answer. */
#include <parlor/guess.h>

#include <stdio.h>

static parlor_status play(parlor_knowledge *knowledge, const parlor_secret *secret,
                          parlor_error *error)
{
    for (;;) {
        const char *question;
        bool answer;
        parlor_status status = parlor_knowledge_best(knowledge, NULL, NULL, &question, error);
        if (status != PARLOR_OK || !question)
            return status;
        status = parlor_secret_ask(secret, question, &answer, error);
        if (status != PARLOR_OK)
            return status;
        char fact[200];
        snprintf(fact, sizeof fact, "%s(%s)", answer ? "" : "~", question);
        printf("%s\n", fact);
        status = parlor_knowledge_tell(knowledge, fact, error);
        if (status != PARLOR_OK)
            return status;
    }
}

int main(void)
{
    parlor_error error;
    parlor_table *table = NULL;
    parlor_key *key = NULL;
    parlor_knowledge *knowledge = NULL;
    parlor_secret *secret = NULL;
    const size_t *rows;
    size_t count;
    bool done = parlor_table_load(NULL, NULL, NULL, &table, &error) == PARLOR_OK &&
                parlor_key_new(table, NULL, NULL, &key, &error) == PARLOR_OK &&
                parlor_knowledge_new(table, &knowledge, &error) == PARLOR_OK &&
                parlor_secret_new(table, "Maria", 0, &secret, &error) == PARLOR_OK &&
                play(knowledge, secret, &error) == PARLOR_OK &&
                parlor_knowledge_ask_vars(knowledge, NULL, &rows, &count, &error) == PARLOR_OK;
    if (done)
        printf("It is %s. The shortest key asks %.0f questions in all.\n",
               parlor_table_row_name(table, rows[0]), parlor_key_summary_of(key)->total);
    else
        fprintf(stderr, "%s\n", error.message);
    parlor_secret_free(secret);
    parlor_knowledge_free(knowledge);
    parlor_key_free(key);
    parlor_table_free(table);
    return done ? 0 : 1;
}
