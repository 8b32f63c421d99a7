/* Whatever lines a cast has, each style of answer is one valid line that fits and ends in a mark.
 */
#include "fuzz/fuzz.h"

#include "debate/cast.h"
#include "text/utf8.h"

static void check_answers(const parlor_cast *cast, parlor_debate_options options)
{
    const char *question = phrases_get(&cast->lists[CAST_SENTENCES], 0).data;
    parlor_debate *debate;
    if (parlor_debate_new(cast, &options, NULL, &debate, NULL) != PARLOR_OK)
        abort();
    for (int i = 0; i < 3; i++) {
        const parlor_turn *turn;
        if (parlor_debate_turn(debate, question, NULL, &turn, NULL) != PARLOR_OK)
            abort();
        Span answer = span_of(turn->answer);
        if (answer.size == 0 || !strchr(".?!", answer.data[answer.size - 1]) ||
            !utf8_is_valid(answer) ||
            (options.max_chars && utf8_length(answer) > options.max_chars))
            abort();
    }
    parlor_debate_free(debate);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Phrases lines = {0};
    if (phrases_read_builtin(&lines, (Span){(const char *)data, size}, NULL) == PARLOR_OK) {
        parlor_cast cast;
        for (size_t file = 0; file < CAST_FILES; file++)
            cast.lists[file] = lines;
        check_answers(&cast, (parlor_debate_options){.seed = size,
                                                     .smooth = size % 4 != 0,
                                                     .topical = size % 3 == 0,
                                                     .max_chars = size % 5 ? 0 : size / 5});
    }
    phrases_free(&lines);
    return 0;
}
