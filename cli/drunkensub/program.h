/* The command's description of itself. */
#ifndef PARLOR_DRUNKENSUB_PROGRAM_H
#define PARLOR_DRUNKENSUB_PROGRAM_H

#include "common/cli.h"

enum {
    OPTION_KEY,
    OPTION_IGNORE_CASE,
    OPTION_WORD,
    OPTION_REGEX,
    OPTION_BYTES,
    OPTION_FORMAT,
    OPTION_START,
    OPTION_STEP,
    OPTION_CONTINUE,
    OPTION_UNDO,
    OPTION_COUNT,
    OPTION_DRY_RUN,
    OPTION_EXPECT,
    OPTION_BACKUP,
    OPTION_ATOMIC,
    /* The options from here on also go with --recover. */
    OPTION_RECOVER,
    OPTION_SYNC,
    OPTION_FORCE,
    OPTION_THREADS,
    OPTION_VERBOSE,
    OPTION_JSON,
};

extern const CliProgram program;

parlor_status program_run(Cli *cli);

#endif
