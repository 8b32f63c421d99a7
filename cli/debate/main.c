/* debate: stages a debate of spliced speeches, scored like Scrabble.
 *
 *   main.c      the subcommands and options
 *   setup.c     options into a cast and the settings of a debate
 *   play.c      the debate itself: who is asked, and who answers
 *   screen.c    a debate as running text
 *   record.c    a debate as JSON and as Markdown
 *   bonuses.c   showing which letters and words drew bonuses
 *   say.c, score.c, odds.c, import.c   the other subcommands
 *
 * The rules are in src/debate: start from composer.h and score.h, and for transcripts from
 * import/transcript.h. */
#include "commands.h"

enum { PLAY, SAY, SCORE, ODDS, IMPORT };

#define STAGED (CLI_IN(PLAY) | CLI_IN(ODDS))
#define SPOKEN (STAGED | CLI_IN(SAY))

static const CliCommand commands[] = {
    [PLAY] = {NULL, NULL, 0, 0, "stage a debate on questions that you type or pipe in",
              "debate\n"
              "debate --auto --smooth --topical\n"
              "debate --human 1 --timer 45 --fair --transcript practice.md",
              run_play},
    [SAY] = {"say", "[QUESTION]", 0, CLI_ANY_NUMBER, "print answers, one on each line",
             "debate say --candidate 2 --count 3\n"
             "debate say --topical --max-chars 140 'What about the schools?'",
             run_say},
    [SCORE] = {"score", "TEXT", 1, CLI_ANY_NUMBER, "show the scoring of a text, word by word",
               "debate score 'Quiz the mayor' --question 'Who is next?'", run_score},
    [ODDS] = {"odds", NULL, 0, 0, "simulate many debates, and print each side's chance",
              "debate odds --data cast --fair", run_odds},
    [IMPORT] = {"import", "FILE... --out DIR", 1, CLI_ANY_NUMBER, "make a cast from transcripts",
                "debate import 1960.txt --out cast --speaker Kennedy --speaker Nixon", run_import},
};

static const CliOption options[] = {
    [OPTION_DATA] = {"data", 0, "DIR", "use the cast in DIR, not Lisa and Mayor Quimby", SPOKEN},
    [OPTION_ROUNDS] = {"rounds", 0, "N", "questions for each candidate (default 4)", STAGED},
    [OPTION_AUTO] = {"auto", 0, NULL, "let the moderator run the whole debate", CLI_IN(PLAY)},
    [OPTION_HUMAN] = {"human", 0, "1|2", "answer the moderator yourself; twice for two people",
                      CLI_IN(PLAY)},
    [OPTION_TIMER] = {"timer", 0, "SECONDS", "count down while a person answers", CLI_IN(PLAY)},
    [OPTION_MIN_LETTERS] = {"min-letters", 0, "N",
                            "the shortest answer that a person may give (default 60)",
                            CLI_IN(PLAY)},
    [OPTION_QUESTIONS] = {"questions", 0, "FILE", "have the moderator ask these lines, in order",
                          STAGED},
    [OPTION_FAIR] = {"fair", 0, NULL, "give both candidates the same question", STAGED},
    [OPTION_TOPICAL] = {"topical", 0, NULL,
                        "favour sentences that share rare words with the question", SPOKEN},
    [OPTION_SMOOTH] = {"smooth", 0, NULL,
                       "cut at clauses, mend capitals and quotes, and repeat no sentence", SPOKEN},
    [OPTION_TRANSCRIPT] = {"transcript", 0, "FILE", "save the debate as Markdown", CLI_IN(PLAY)},
    [OPTION_CANDIDATE] = {"candidate", 0, "1|2", "who speaks (default 1)", CLI_IN(SAY)},
    [OPTION_COUNT] = {"count", 0, "N", "how many answers (default 1)", CLI_IN(SAY)},
    [OPTION_MAX_CHARS] = {"max-chars", 0, "N", "keep each answer within N characters", CLI_IN(SAY)},
    [OPTION_QUESTION] = {"question", 0, "TEXT", "divide the points by this question's length",
                         CLI_IN(SCORE)},
    [OPTION_GAMES] = {"games", 0, "N", "how many debates (default 10000)", CLI_IN(ODDS)},
    [OPTION_OUT] = {"out", 'o', "DIR", "the folder for the new cast", CLI_IN(IMPORT)},
    [OPTION_SPEAKER] = {"speaker", 0, "NAME",
                        "part of a speaker's name, once for each candidate (default: the two who "
                        "speak most)",
                        CLI_IN(IMPORT)},
    [OPTION_FORCE] = {"force", 0, NULL, "replace a cast that is already there", CLI_IN(IMPORT)},
    [OPTION_SEED] = {"seed", 0, "N", "make the same draws again", SPOKEN | CLI_IN(SCORE)},
    [OPTION_JSON] = {"json", 0, NULL, "print the result as JSON", 0},
};

static const CliProgram program = {
    .name = "debate",
    .summary = "stage a debate of spliced speeches, scored like Scrabble",
    .commands = commands,
    .command_count = COUNT_OF(commands),
    .options = options,
    .option_count = COUNT_OF(options),
    .notes = "An answer's score is its Scrabble points divided by the characters of its question. "
             "In place of a FILE to read, a QUESTION or a TEXT, - is standard input.",
};

int main(int argc, char **argv)
{
    return cli_main(&program, argc, argv);
}
