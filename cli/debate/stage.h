/* What the parts of a staged debate share: play.c runs it, screen.c and record.c report it. */
#ifndef PARLOR_CLI_DEBATE_STAGE_H
#define PARLOR_CLI_DEBATE_STAGE_H

#include "commands.h"

typedef struct {
    Setup setup;
    parlor_debate *debate;
    const char *names[2];
    bool human[2];
    bool moderated;
    bool counts_words; /* whether to report the content words that an answer took up */
    size_t rounds_played;
} Stage;

typedef struct {
    const parlor_turn *turn;
    bool timed_out; /* a person gave too little in the time, so the answer is spliced */
} Played;

/* Two, or as many more as it takes for a winner's total to look lower. */
static inline int stage_decimals(const Stage *stage)
{
    double totals[2];
    int winner = parlor_debate_winner(stage->debate, totals);
    double lead = winner ? totals[2 - winner] - totals[winner - 1] : 1;
    int decimals = 2;
    for (; lead < 0.01; decimals++)
        lead *= 10;
    return decimals;
}

#endif
