/* The subcommands and options of debate, and what the subcommands share. */
#ifndef PARLOR_CLI_DEBATE_COMMANDS_H
#define PARLOR_CLI_DEBATE_COMMANDS_H

#include "common/cli.h"
#include "parlor/debate.h"

enum {
    OPTION_DATA,
    OPTION_ROUNDS,
    OPTION_AUTO,
    OPTION_HUMAN,
    OPTION_TIMER,
    OPTION_MIN_LETTERS,
    OPTION_QUESTIONS,
    OPTION_FAIR,
    OPTION_TOPICAL,
    OPTION_SMOOTH,
    OPTION_TRANSCRIPT,
    OPTION_CANDIDATE,
    OPTION_COUNT,
    OPTION_MAX_CHARS,
    OPTION_QUESTION,
    OPTION_GAMES,
    OPTION_OUT,
    OPTION_SPEAKER,
    OPTION_FORCE,
    OPTION_SEED,
    OPTION_JSON,
};

parlor_status run_play(Cli *cli);
parlor_status run_say(Cli *cli);
parlor_status run_score(Cli *cli);
parlor_status run_odds(Cli *cli);
parlor_status run_import(Cli *cli);

/* What the options say about a debate. */
typedef struct {
    parlor_debate_options options;
    size_t rounds;
    parlor_cast *cast; /* the caller frees it, whether or not setup_read() succeeds */
} Setup;

parlor_status setup_read(Cli *cli, Setup *setup);

/* Appends the operands, or all of standard input on one line if the only operand is "-". */
parlor_status setup_read_text(Cli *cli, Buffer *text);

/* Fails if `path` is a file of the cast in `folder`, as one of the two is about to be written. */
parlor_status setup_keep_apart(Cli *cli, const char *folder, const char *path);

/* "s", unless `count` is 1. */
#endif
