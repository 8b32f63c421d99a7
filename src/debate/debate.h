/* A debate in progress. */
#ifndef PARLOR_DEBATE_DEBATE_H
#define PARLOR_DEBATE_DEBATE_H

#include "debate/composer.h"
#include "debate/moderator.h"
#include "debate/score.h"

/* Answers, bonuses and questions each have a random stream of their own, so that scoring an answer
 * or asking a question never changes what is said next. */
struct parlor_debate {
    Composer composer;
    Moderator moderator;
    Random bonuses;
    bool fair;

    const char *coming_question; /* the moderator's; NULL until it is drawn */
    size_t side;                 /* whose turn is coming */
    double opening_score;        /* the first side's, in this round */
    double totals[2];

    Buffer question; /* these four are of the last turn */
    Buffer answer;
    Score score;
    parlor_turn turn;
};

/* parlor_debate_turn() without counting content words, which costs more than all the rest. */
parlor_status debate_play(parlor_debate *debate, const char *question, const char *answer,
                          parlor_error *error);

/* Starts another debate, carrying on with the same random streams. */
void debate_restart(parlor_debate *debate);

#endif
