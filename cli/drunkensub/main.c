/* drunkensub numbers every occurrence of a key.
 *
 *     main.c        from the command line to a call of the library
 *     program.c     the options and the help
 *     report.c      counts, previews and JSON
 *     interrupt.c   Ctrl-C and SIGTERM
 *
 * The work is in src/number/:
 *
 *     job, template, counter   what to find, and what it becomes
 *     batch, filter            many files; standard input
 *     search/                  the vector kernels, the literal scanner, PCRE2
 *     edit/                    from text to numbered text, a window at a time
 *     rewrite/                 one file: by move, slide, page or copy; and recovery
 *     disk/                    the locked file, its recovery record, its attributes
 */
#include "interrupt.h"
#include "number/job.h"
#include "program.h"
#include "report.h"

#include <ctype.h>
#include <unistd.h>

enum { MOST_THREADS = 1024 };

typedef struct {
    const char *const *paths;
    size_t count;
} Files;

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* "--dry-run" or "-nv", but not "-old". */
static bool looks_like_option(const char *value)
{
    if (!value || value[0] != '-' || !value[1])
        return false;
    size_t letters = 0;
    for (const char *letter = value + 1; *letter; letter++) {
        letters += *letter == 'h';
        for (size_t i = 0; i < program.option_count; i++)
            letters += *letter == program.options[i].letter;
    }
    return value[1] == '-' || letters == strlen(value + 1);
}

static parlor_status check_combination(Cli *cli)
{
    static const size_t writing[] = {OPTION_SYNC, OPTION_ATOMIC, OPTION_BACKUP};
    bool filters = cli->operand_count > 0 && is_standard_input(cli->operands[0]);
    TRY(cli_exclusive(cli, OPTION_COUNT, OPTION_DRY_RUN));
    TRY(cli_exclusive(cli, OPTION_UNDO, OPTION_REGEX));
    for (size_t option = 0; option < OPTION_RECOVER; option++)
        TRY(cli_exclusive(cli, OPTION_RECOVER, option));
    if (looks_like_option(cli_value(cli, OPTION_BACKUP)))
        return cli_usage(cli, "--backup needs a suffix, such as .bak, before %s",
                         cli_value(cli, OPTION_BACKUP));
    size_t cursor = 0;
    cli_next_value(cli, OPTION_KEY, &cursor);
    if (cli_next_value(cli, OPTION_KEY, &cursor))
        return cli_usage(cli, "there can be only one key; for several, use --regex -k 'A|B'");
    for (size_t i = 0; i < COUNT_OF(writing) && filters; i++) {
        if (cli_has(cli, writing[i]))
            return cli_usage(cli, "--%s needs a file, not standard input",
                             cli->program->options[writing[i]].name);
    }
    return PARLOR_OK;
}

static parlor_status find_files(Cli *cli, Files *files)
{
    *files = (Files){(const char *const *)cli->operands, cli->operand_count};
    bool ends_in_key = !cli_has(cli, OPTION_KEY) && !cli_has(cli, OPTION_RECOVER);
    if (files->count == 0)
        return cli_usage(cli, "too few arguments; expected %s",
                         ends_in_key ? "FILE KEY" : "a FILE");
    if (ends_in_key) {
        if (files->count == 1)
            return cli_usage(cli, "the key is missing; expected FILE KEY");
        if (files->count > 2)
            return cli_usage(cli, "too many arguments; options come before FILE KEY, and several "
                                  "files need -k KEY");
        if (!is_standard_input(files->paths[0]) && access(files->paths[0], F_OK) != 0 &&
            access(files->paths[1], F_OK) == 0)
            cli_notice(cli, "%s is a file; did you mean to put it before the key?",
                       files->paths[1]);
        files->count = 1;
    }
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->paths[i];
        if (is_standard_input(path) && (files->count > 1 || cli_has(cli, OPTION_RECOVER)))
            return cli_usage(cli, "standard input cannot be one of several files, or be recovered");
        /* A late --dry-run must not be taken for one bad file among good ones. */
        if (i > 0 && path[0] == '-' && access(path, F_OK) != 0)
            return cli_usage(cli, "options come before the files; move %s", path);
    }
    return PARLOR_OK;
}

/* Other tools write a group as $1 or \1. */
static void warn_of_foreign_group(Cli *cli, const Job *job)
{
    if (!job->regex || regex_group_count(job->regex) == 0 || job->template.highest_group > 0)
        return;
    const char *text = job->format.data;
    for (size_t i = 1; i < job->format.size; i++) {
        if ((text[i - 1] == '$' || text[i - 1] == '\\') && isdigit((unsigned char)text[i])) {
            cli_notice(cli, "%.2s in a template is plain text; the group is {%c}", &text[i - 1],
                       text[i]);
            return;
        }
    }
}

static parlor_status make_job(Cli *cli, parlor_number_job **job)
{
    int64_t start = 1;
    int64_t step = 1;
    TRY(cli_integer(cli, OPTION_START, INT64_MIN, INT64_MAX, &start));
    TRY(cli_integer(cli, OPTION_STEP, INT64_MIN, INT64_MAX, &step));
    parlor_number_rule rule = {
        .format = cli_value(cli, OPTION_FORMAT),
        .start = &start,
        .step = &step,
        .ignore_case = cli_has(cli, OPTION_IGNORE_CASE),
        .whole_words = cli_has(cli, OPTION_WORD),
        .regex = cli_has(cli, OPTION_REGEX),
        .undo = cli_has(cli, OPTION_UNDO),
        .bytes = cli_has(cli, OPTION_BYTES),
    };
    const char *key = cli_has(cli, OPTION_KEY) ? cli_value(cli, OPTION_KEY) : cli->operands[1];
    return parlor_number_new(key, strlen(key), &rule, job, &cli->error);
}

static parlor_status read_options(Cli *cli, Report *report, parlor_number_options *options)
{
    int64_t threads = 0;
    int64_t expected = 0;
    TRY(cli_integer(cli, OPTION_THREADS, 1, MOST_THREADS, &threads));
    TRY(cli_integer(cli, OPTION_EXPECT, 0, INT64_MAX, &expected));
    report->expected = (uint64_t)expected;
    *options = (parlor_number_options){
        .dry_run = cli_has(cli, OPTION_COUNT) || cli_has(cli, OPTION_DRY_RUN),
        .continue_counter = cli_has(cli, OPTION_CONTINUE),
        .sync = cli_has(cli, OPTION_SYNC),
        .atomic = cli_has(cli, OPTION_ATOMIC),
        .force = cli_has(cli, OPTION_FORCE),
        .threads = (unsigned)threads,
        .backup_suffix = cli_value(cli, OPTION_BACKUP),
        .expect = cli_has(cli, OPTION_EXPECT) ? &report->expected : NULL,
        .on_change = cli_has(cli, OPTION_DRY_RUN) ? report_change : NULL,
        .on_file = report_file,
        .context = report,
    };
    return PARLOR_OK;
}

static void recover_files(Cli *cli, Files files, const parlor_number_options *options)
{
    parlor_observer observer = interrupt_observer(cli);
    for (size_t i = 0; i < files.count && !interrupt_is_pending(); i++) {
        parlor_number_result result;
        parlor_error error;
        parlor_status status =
            parlor_number_recover(files.paths[i], options, &observer, &result, &error);
        report_file(options->context, files.paths[i], &result, status == PARLOR_OK ? NULL : &error);
    }
}

static parlor_status filter(Cli *cli, const parlor_number_job *job,
                            const parlor_number_options *options, parlor_number_result *result)
{
    /* A progress line must not be mixed into the text, which a pipe may also bring to the screen.
     */
    bool shows_progress = lseek(STDOUT_FILENO, 0, SEEK_CUR) >= 0 && !isatty(STDIN_FILENO);
    parlor_observer observer = cli->observer;
    observer.progress = shows_progress ? observer.progress : NULL;
    parlor_status status = parlor_number_stream(job, "standard input", STDIN_FILENO, STDOUT_FILENO,
                                                options, &observer, result, &cli->error);
    /* Without JSON to finish, a failure is the command's own, so that a closed pipe stays silent.
     */
    if (status != PARLOR_OK && !cli_has(cli, OPTION_JSON))
        return status;
    report_file(options->context, "-", result, status == PARLOR_OK ? NULL : &cli->error);
    return PARLOR_OK;
}

static parlor_status number(Cli *cli, Files files, const parlor_number_options *options)
{
    Report *report = options->context;
    parlor_number_result total;
    parlor_number_job *job;
    TRY(make_job(cli, &job));
    warn_of_foreign_group(cli, job);
    report->counter = job->counter;
    parlor_status status;
    if (is_standard_input(files.paths[0])) {
        status = filter(cli, job, options, &total);
    } else {
        parlor_observer observer = options->dry_run ? cli->observer : interrupt_observer(cli);
        status = parlor_number_files(job, files.paths, files.count, options, &observer, &total,
                                     &cli->error);
        /* Those failures have been shown. */
        status = report->failures > 0 ? PARLOR_OK : status;
    }
    report->is_unexpected = total.outcome == PARLOR_NUMBER_UNEXPECTED;
    parlor_number_free(job);
    return status;
}

static parlor_status carry_out(Cli *cli, Files files, Report *report)
{
    parlor_number_options options;
    TRY(read_options(cli, report, &options));
    if (!cli_has(cli, OPTION_RECOVER))
        return number(cli, files, &options);
    recover_files(cli, files, &options);
    return PARLOR_OK;
}

parlor_status program_run(Cli *cli)
{
    Files files;
    TRY(check_combination(cli));
    TRY(find_files(cli, &files));
    Report report;
    parlor_status status =
        report_init(&report, cli, files.count > 1, is_standard_input(files.paths[0]));
    if (status == PARLOR_OK)
        status = carry_out(cli, files, &report);
    return report_finish(&report, status);
}

int main(int argc, char **argv)
{
    int exit_code = cli_main(&program, argc, argv);
    interrupt_pass_on();
    return exit_code;
}
