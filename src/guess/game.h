/* Guessing the row that a person has in mind, who may not know an answer, or get one wrong.
 *
 * The candidates are the rows that contradict the fewest answers, less those already guessed. Each
 * move is planned afresh for them, without the questions that were asked before.
 *
 *     game_start(), then over and over: game_plan(), and game_reply() or game_undo() */
#ifndef PARLOR_GUESS_GAME_H
#define PARLOR_GUESS_GAME_H

#include "guess/key.h"

typedef enum { REPLY_NO, REPLY_YES, REPLY_UNSURE } Reply;

typedef struct {
    size_t guess; /* a row; TABLE_NONE if the move is a question */
    Question question;
    Reply reply;
} Move;

typedef struct {
    const Table *table;
    parlor_key_options options;
    ARRAY(Move) moves; /* those replied to */
    Move next;
    uint64_t *candidates;
    size_t candidate_count; /* 0 once every row has been guessed */
    size_t contradicted;    /* how many answers each candidate contradicts */
    uint32_t *faults;       /* the same, for every row */
    ARRAY(Ban) bans;
    Arena arena;
} Game;

/* game_free() is safe whether or not this succeeds. */
parlor_status game_start(Game *game, const Table *table, const parlor_key_options *options,
                         parlor_error *error);

/* Finds the candidates and, if there are any, the next move. */
parlor_status game_plan(Game *game, parlor_error *error);

parlor_status game_reply(Game *game, Reply reply, parlor_error *error);

/* Takes the last reply back, and makes its move the next again. False if there is none. */
bool game_undo(Game *game);

/* Whether the move is a question whose answer the row does not fit. */
bool game_contradicts(const Game *game, const Move *move, size_t row);

void game_free(Game *game);

#endif
