#include "guess/game.h"

#include "base/bitset.h"

enum {
    GUESSED = 1 << 30, /* the faults that a wrong guess adds to its row */
    MOST_UNSURE = 3,   /* about one column, after which it is left alone */
};

parlor_status game_start(Game *game, const Table *table, const parlor_key_options *options,
                         parlor_error *error)
{
    *game = (Game){table, *options};
    game->candidates = array_new(bitset_words(table->row_count), sizeof *game->candidates);
    game->faults = array_new(table->row_count, sizeof *game->faults);
    return game->candidates && game->faults ? PARLOR_OK : error_memory(error);
}

bool game_contradicts(const Game *game, const Move *move, size_t row)
{
    return move->guess == TABLE_NONE && move->reply != REPLY_UNSURE &&
           !(question_fit(game->table, &move->question, row) &
             (move->reply == REPLY_YES ? FIT_YES : FIT_NO));
}

static void count_faults(Game *game, const Move *move, bool undo)
{
    for (size_t row = 0; row < game->table->row_count; row++) {
        uint32_t faults = row == move->guess ? GUESSED : game_contradicts(game, move, row);
        game->faults[row] = undo ? game->faults[row] - faults : game->faults[row] + faults;
    }
}

static void find_candidates(Game *game)
{
    game->contradicted = GUESSED - 1;
    for (size_t row = 0; row < game->table->row_count; row++)
        game->contradicted = size_min(game->contradicted, game->faults[row]);
    game->candidate_count = 0;
    for (size_t row = 0; row < game->table->row_count; row++) {
        bitset_remove(game->candidates, row);
        if (game->faults[row] == game->contradicted) {
            bitset_add(game->candidates, row);
            game->candidate_count++;
        }
    }
}

static size_t count_unsure(const Game *game, uint32_t column)
{
    size_t count = 0;
    for (const Move *move = game->moves.items; move < game->moves.items + game->moves.count; move++)
        count += move->guess == TABLE_NONE && move->question.column == column &&
                 move->reply == REPLY_UNSURE;
    return count;
}

/* An unanswered question that cannot be banned alone takes its column with it. */
static bool list_bans(Game *game)
{
    game->bans.count = 0;
    for (size_t i = 0; i < game->moves.count; i++) {
        const Move *move = &game->moves.items[i];
        if (move->guess != TABLE_NONE)
            continue;
        const Question *question = &move->question;
        Ban ban = {question->column, question->values.items[0]};
        bool alone =
            question->values.count == 1 && problem_can_ban(&game->table->columns.items[ban.column],
                                                           ban.value, game->options.set_questions);
        if (move->reply == REPLY_UNSURE &&
            (!alone || count_unsure(game, ban.column) >= MOST_UNSURE))
            ban.value = COLUMN_NO_VALUE;
        else if (!alone)
            continue;
        if (!ARRAY_PUSH(&game->bans, ban))
            return false;
    }
    return true;
}

static size_t likeliest_candidate(const Game *game)
{
    size_t best = TABLE_NONE;
    BITSET_FOR_EACH (row, game->candidates, bitset_words(game->table->row_count)) {
        if (best == TABLE_NONE || table_weight(game->table, row) > table_weight(game->table, best))
            best = row;
    }
    return best;
}

static bool adopt_question(Game *game, const Question *question)
{
    uint32_t *values = arena_alloc(&game->arena, question->values.count, sizeof *values);
    if (!values)
        return false;
    memcpy(values, question->values.items, question->values.count * sizeof *values);
    game->next = (Move){TABLE_NONE, *question};
    game->next.question.values.items = values;
    return true;
}

parlor_status game_plan(Game *game, parlor_error *error)
{
    find_candidates(game);
    game->next = (Move){likeliest_candidate(game)};
    if (game->candidate_count < 2)
        return PARLOR_OK;
    if (!list_bans(game))
        return error_memory(error);
    Scope scope = {game->candidates, game->bans.items, game->bans.count};
    Key *key;
    TRY(key_find_opening(game->table, &scope, &game->options, NULL, &key, error));
    const KeyNode *root = key->nodes.items;
    bool planned = !root->formula || adopt_question(game, &root->question);
    parlor_key_free(key);
    return planned ? PARLOR_OK : error_memory(error);
}

parlor_status game_reply(Game *game, Reply reply, parlor_error *error)
{
    game->next.reply = reply;
    if (!ARRAY_PUSH(&game->moves, game->next))
        return error_memory(error);
    count_faults(game, &game->next, false);
    return PARLOR_OK;
}

bool game_undo(Game *game)
{
    if (game->moves.count == 0)
        return false;
    game->next = game->moves.items[--game->moves.count];
    count_faults(game, &game->next, true);
    find_candidates(game);
    return true;
}

void game_free(Game *game)
{
    free(game->moves.items);
    free(game->candidates);
    free(game->faults);
    free(game->bans.items);
    arena_free(&game->arena);
}
