/* Debates between two candidates whose answers are spliced from their speeches and scored like
 * Scrabble. The lower total wins.
 *
 * A cast is what the candidates can say. It never changes, so debates on any number of threads may
 * share one. Candidates are numbered 1 and 2. */
#ifndef PARLOR_DEBATE_H
#define PARLOR_DEBATE_H

#include "core.h"

typedef struct parlor_cast parlor_cast;
typedef struct parlor_debate parlor_debate;

/* Reads the cast in `folder`, or the built-in one if that is NULL. */
PARLOR_API parlor_status parlor_cast_load(const char *folder, const parlor_observer *observer,
                                          parlor_cast **cast, parlor_error *error);

/* Makes a cast from transcripts. `first` and `second` are parts of speakers' names; NULL stands
 * for whoever else speaks most. */
PARLOR_API parlor_status parlor_cast_import(const char *const *paths, size_t path_count,
                                            const char *first, const char *second,
                                            const parlor_observer *observer, parlor_cast **cast,
                                            parlor_error *error);

/* Creates `folder` if need be. A cast that is there already is a conflict, unless `replace`. */
PARLOR_API parlor_status parlor_cast_save(const parlor_cast *cast, const char *folder, bool replace,
                                          parlor_error *error);

/* NULL if there is no such candidate. */
PARLOR_API const char *parlor_cast_name(const parlor_cast *cast, int candidate);

PARLOR_API void parlor_cast_free(parlor_cast *cast);

typedef struct parlor_debate_options {
    uint64_t seed; /* the same seed and calls give the same debate on every platform */
    const char
        *questions;   /* a file for the moderator to ask in order; NULL for the built-in deck */
    size_t max_chars; /* of a spliced answer; 0 for any length */
    bool fair;        /* the moderator gives both candidates the same question */
    bool topical;     /* favour sentences that share rare words with the question */
    bool smooth;      /* cut at clauses, mend capitals and quotes, use every sentence in turn */
    void *reserved[4];
} parlor_debate_options;

/* Later releases may add fields at the end. */
typedef struct parlor_turn {
    int candidate;
    const char *question;
    const char *answer;
    uint64_t points;      /* with bonuses */
    double score;         /* points for each character of the question */
    size_t content_words; /* the question's distinct words, without "the", "would" and the like */
    size_t taken_up;      /* how many of those are in the answer */
} parlor_turn;

typedef struct parlor_odds {
    uint64_t wins[2];
    uint64_t ties;
    double low[2]; /* the 95% confidence interval of each candidate's chance */
    double high[2];
    void *reserved[4];
} parlor_odds;

/* `cast` must outlive the debate. `options` may be NULL. */
PARLOR_API parlor_status parlor_debate_new(const parlor_cast *cast,
                                           const parlor_debate_options *options,
                                           const parlor_observer *observer, parlor_debate **debate,
                                           parlor_error *error);

/* One answer, off the record: it is not scored and takes no turn. `question` may be NULL.
 * The text is valid until the next answer or turn. */
PARLOR_API parlor_status parlor_debate_say(parlor_debate *debate, int candidate,
                                           const char *question, const char **answer,
                                           parlor_error *error);

/* The moderator's question for the coming turn. It lives as long as the debate. */
PARLOR_API const char *parlor_debate_question(parlor_debate *debate);

/* Plays the coming turn; the candidates alternate, from 1. A NULL `question` is the moderator's,
 * and a NULL `answer` is spliced. The turn is valid until the next answer or turn. */
PARLOR_API parlor_status parlor_debate_turn(parlor_debate *debate, const char *question,
                                            const char *answer, const parlor_turn **turn,
                                            parlor_error *error);

/* The candidate with the lower total, or 0 for a tie. Only whole rounds count.
 * `totals` may be NULL. */
PARLOR_API int parlor_debate_winner(const parlor_debate *debate, double totals[2]);

PARLOR_API void parlor_debate_free(parlor_debate *debate);

/* Plays `games` moderated debates of `rounds` rounds each. */
PARLOR_API parlor_status parlor_debate_odds(const parlor_cast *cast,
                                            const parlor_debate_options *options, size_t rounds,
                                            uint64_t games, const parlor_observer *observer,
                                            parlor_odds *odds, parlor_error *error);

#endif
