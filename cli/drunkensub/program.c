#include "program.h"

static const CliOption options[] = {
    [OPTION_KEY] = {"key", 'k', "KEY", "what to find; every operand is then a file"},
    [OPTION_IGNORE_CASE] = {"ignore-case", 'i', NULL, "match either case, of any UTF-8 letter"},
    [OPTION_WORD] = {"word", 'w', NULL, "match only whole words, of any script"},
    [OPTION_REGEX] = {"regex", 0, NULL, "the key is a PCRE2 pattern, with groups {1}, {2}..."},
    [OPTION_BYTES] = {"bytes", 0, NULL,
                      "match bytes: even in a UTF-16 file, and even with --regex"},
    [OPTION_FORMAT] = {"format", 0, "TEMPLATE",
                       "what each match becomes (default {0}({n})): {0} is the match, {n} the "
                       "counter, {n:04} the counter padded, {{ a brace"},
    [OPTION_START] = {"start", 0, "N", "the first number (default 1)"},
    [OPTION_STEP] = {"step", 0, "N", "what is added for each match (default 1)"},
    [OPTION_CONTINUE] = {"continue", 0, NULL, "let the counter run on from file to file"},
    [OPTION_UNDO] = {"undo", 0, NULL, "remove what the same literal job inserted"},
    [OPTION_COUNT] = {"count", 'c', NULL, "print the number of matches; write nothing"},
    [OPTION_DRY_RUN] = {"dry-run", 'n', NULL, "show each change with its line; write nothing"},
    [OPTION_EXPECT] = {"expect", 0, "N",
                       "change nothing and exit 1 unless there are exactly N matches in all"},
    [OPTION_BACKUP] = {"backup", 0, "SUFFIX", "keep the original under its name plus SUFFIX"},
    [OPTION_ATOMIC] = {"atomic", 0, NULL,
                       "write a copy and rename it, so that readers never see half a file"},
    [OPTION_RECOVER] = {"recover", 0, NULL, "finish an interrupted run; otherwise do nothing"},
    [OPTION_SYNC] = {"sync", 0, NULL, "wait for the disk, so as to survive a power cut"},
    [OPTION_FORCE] = {"force", 0, NULL,
                      "replace an older backup; with --recover, go on despite a reboot"},
    [OPTION_THREADS] = {"threads", 0, "N", "use at most N threads (default: one for each core)"},
    [OPTION_VERBOSE] = {"verbose", 'v', NULL, "report matches and bytes"},
    [OPTION_JSON] = {"json", 0, NULL, "report as JSON"},
};

static const CliCommand command = {
    .operands = "FILE KEY\n-k KEY FILE...\n--recover FILE...",
    .most_operands = CLI_ANY_NUMBER,
    .summary = "number every occurrence of a key, in the file itself",
    .examples = "drunkensub notes.txt Step\n"
                "drunkensub --undo notes.txt Step\n"
                "drunkensub --format 'case-{n:03}' --continue -k case-XXX tests/*.py\n"
                "drunkensub --regex -k '\\[\\d+\\]' --format '[{n}]' paper.md\n"
                "dmesg | drunkensub -i - error",
    .run = program_run,
};

const CliProgram program = {
    .name = "drunkensub",
    .summary = "number every occurrence of a key, in the file itself",
    .commands = &command,
    .command_count = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .options_come_first = true,
    .notes = "Options come before FILE, so KEY can be anything. FILE - filters standard input to "
             "standard output.\n"
             "A killed run loses nothing: --recover finishes it, and is always safe, whereas "
             "repeating the command may number a finished file again. The default "
             "does not wait for the disk, so a power cut during or just after a run can damage "
             "the file; --sync prevents that.\n"
             "Exit status: 0 when done, even with no match; 1 when --expect is not met; 2 for an "
             "error.",
};
