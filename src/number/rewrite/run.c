#include "number/rewrite/run.h"

#include "number/disk/attributes.h"
#include "number/rewrite/copy.h"
#include "number/rewrite/move.h"
#include "number/rewrite/page.h"
#include "number/rewrite/recover.h"
#include "number/rewrite/slide.h"

#include <inttypes.h>

typedef enum { WAY_COPY, WAY_PAGE, WAY_MOVE, WAY_SLIDE } Way;

/* What is known of the file before anything is written: a plan, a rehearsed stream, or both. */
typedef struct {
    Plan plan;
    Stream stream;
} Survey;

static parlor_status read_original(void *context, uint64_t offset, char *into, size_t room,
                                   size_t *count)
{
    const Run *run = context;
    return file_read_part(&run->file, offset, file_opened_size(&run->file), into, room, count,
                          run->error);
}

static parlor_status can_plan(Run *run, bool *can)
{
    char head[ENCODING_SAMPLE];
    size_t size;
    Encoding encoding;
    TRY(read_original(run, 0, head, sizeof head, &size));
    TRY(encoding_choose(run->job, (Span){head, size}, run->file.path, &encoding, run->error));
    encoding_warn_if_unmarked(run->job, (Span){head, size}, run->file.path, run->observer);
    *can = job_is_plain(run->job) && encoding == ENCODING_BYTES && plan_chunk_size(run) > 0 &&
           !(run->options->dry_run && run->options->on_change);
    return PARLOR_OK;
}

static Way choose_way(const Run *run, const Survey *survey)
{
    if (run->options->atomic)
        return WAY_COPY;
    if (page_suffices(run))
        return WAY_PAGE;
    return survey->plan.cuts && plan_only_grows(&survey->plan) ? WAY_MOVE : WAY_SLIDE;
}

static parlor_status rehearse(Run *run, Stream *stream)
{
    if (!run->options->dry_run)
        TRY(editor_expect_second_pass(&stream->editor));
    StreamEnds ends = {read_original, NULL, run, file_opened_size(&run->file)};
    TRY(stream_rehearse(stream, ends, run->options, run->observer));
    run->result.matches = stream->bookmark.matches;
    run->result.bytes_after = stream->bookmark.output;
    return PARLOR_OK;
}

static parlor_status survey_file(Run *run, Survey *survey)
{
    bool planned;
    TRY(can_plan(run, &planned));
    if (planned) {
        TRY(plan_make(&survey->plan, run, file_opened_size(&run->file), plan_chunk_size(run)));
        run->result.matches = plan_end(&survey->plan).matches;
        run->result.bytes_after = plan_end(&survey->plan).output;
        if (run->options->dry_run || run->result.matches == 0 ||
            choose_way(run, survey) == WAY_MOVE)
            return PARLOR_OK;
    }
    TRY(stream_init(&survey->stream, run->job, run->file.path, run->first_index, run->error));
    return planned && choose_way(run, survey) != WAY_SLIDE ? PARLOR_OK
                                                           : rehearse(run, &survey->stream);
}

static parlor_status rewrite_with_record(Run *run, Survey *survey, Way way)
{
    run->journal.record = (Record){
        .flags = run->options->sync ? RECORD_SYNCED : 0,
        .batch = run->batch,
        .first_index = run->first_index,
        .original_size = run->result.bytes_before,
        .final_size = run->result.bytes_after,
        .matches = run->result.matches,
    };
    TRY(way == WAY_MOVE ? move_begin(run, &survey->plan) : slide_begin(run, &survey->stream));
    parlor_status status = journal_close(&run->journal, run->error);
    if (run->journal.state == JOURNAL_COMMITTED)
        run->result.outcome = PARLOR_NUMBER_WRITTEN;
    return status;
}

static parlor_status write_result(Run *run, Survey *survey)
{
    const parlor_number_options *options = run->options;
    if (options->expect && *options->expect != run->result.matches) {
        run->result.outcome = PARLOR_NUMBER_UNEXPECTED;
        return PARLOR_OK;
    }
    if (run->result.matches == 0)
        return PARLOR_OK;
    if (options->dry_run)
        return options->backup_suffix ? copy_back_up(run) : PARLOR_OK;
    TRY(file_check_writable(&run->file, run->error));
    if (options->atomic || options->backup_suffix)
        copy_clear_litter(run);
    if (options->backup_suffix)
        TRY(copy_back_up(run));
    TRY(run_progress(run, "writing", 0, 1));
    Way way = choose_way(run, survey);
    if (way == WAY_COPY)
        return copy_replace(run, &survey->stream);
    return way == WAY_PAGE ? page_rewrite(run, &survey->stream)
                           : rewrite_with_record(run, survey, way);
}

static parlor_status run_afresh(Run *run)
{
    run->result.bytes_before = file_opened_size(&run->file);
    Survey survey = {0};
    parlor_status status = survey_file(run, &survey);
    if (status == PARLOR_OK)
        status = write_result(run, &survey);
    free(survey.plan.cuts);
    stream_free(&survey.stream);
    return status;
}

static parlor_status run_or_recover(Run *run)
{
    TRY(record_find(&run->file, &run->journal.record, run->error));
    if (run->journal.record.end == 0 && !run->job) {
        run->result.bytes_before = run->result.bytes_after = file_opened_size(&run->file);
        copy_clear_litter(run);
        return PARLOR_OK;
    }
    if (run->journal.record.end == 0)
        return run_afresh(run);
    TRY(recover_run(run));
    if (run->result.outcome == PARLOR_NUMBER_RECOVERED) {
        if (run->options->backup_suffix)
            observer_notice(
                run->observer, run->file.path, 0,
                "there is a backup of the original only if the interrupted run made one");
        return PARLOR_OK;
    }
    if (!run->job) {
        observer_notice(run->observer, run->file.path, 0,
                        "the interrupted run had not begun to number; the file is the original");
        return PARLOR_OK;
    }
    TRY(file_refresh(&run->file, run->error));
    run->journal.state = JOURNAL_UNUSED;
    return run_afresh(run);
}

/* Says in what state a failure has left the file. */
static void explain_failure(Run *run, parlor_status status)
{
    const Journal *journal = &run->journal;
    if (run->error && !run->error->path[0])
        error_place(run->error, run->file.path, 0);
    uint64_t size;
    if (journal->state == JOURNAL_ABANDONED) {
        error_append(run->error, "; nothing was numbered");
    } else if (journal->state == JOURNAL_COMMITTED) {
        error_append(run->error, "\nthe file is finished, but that may not be on the disk yet");
    } else if (journal->state == JOURNAL_UNUSED || status == PARLOR_ERROR_INPUT) {
        return;
    } else if (file_size(&run->file, &size, NULL) == PARLOR_OK && size < journal->record.end) {
        error_append(run->error, ": it was cut short, and the run cannot be finished");
    } else {
        run->result.outcome = PARLOR_NUMBER_UNFINISHED;
        error_append(run->error, "\nthe run is unfinished; finish it with --recover");
    }
}

static bool was_rewritten_in_place(const Run *run)
{
    return run->journal.state == JOURNAL_ABANDONED || run->journal.state == JOURNAL_COMMITTED ||
           (run->result.outcome == PARLOR_NUMBER_WRITTEN && !run->options->atomic);
}

static void report_side_effects(Run *run, const Privileges *privileges)
{
    const File *file = &run->file;
    if (!privileges_restore(file, privileges))
        observer_notice(run->observer, file->path, 0,
                        "writing cleared its set-ID bits or capabilities, and this user cannot "
                        "restore them");
    if (run->journal.appended > 0)
        observer_notice(run->observer, file->path, 0,
                        "the file changed during the run: another program appended %" PRIu64
                        " bytes, which are kept but not numbered",
                        run->journal.appended);
    if (!file_is_at_path(file))
        observer_notice(run->observer, file->path, 0,
                        "the file was renamed, replaced or removed during the run");
}

parlor_status run_on_file(Run *run, const char *path)
{
    const char *suffix = run->options->backup_suffix;
    if (suffix && (!suffix[0] || strchr(suffix, '/')))
        return error_set(run->error, PARLOR_ERROR_ARGUMENT,
                         "a backup's suffix cannot be empty or hold a slash");
    run->journal.file = &run->file;
    parlor_status status = file_open(&run->file, path, !run->options->dry_run, run->error);
    if (status == PARLOR_OK) {
        Privileges privileges = privileges_read(&run->file);
        status = run_or_recover(run);
        if (was_rewritten_in_place(run))
            report_side_effects(run, &privileges);
    }
    if (status != PARLOR_OK)
        explain_failure(run, status);
    file_close(&run->file);
    return status;
}

static parlor_status run_alone(Run run, const char *path, parlor_number_result *result)
{
    parlor_status status = run_on_file(&run, path);
    if (result)
        *result = run.result;
    return status;
}

parlor_status parlor_number_file(const parlor_number_job *job, const char *path,
                                 const parlor_number_options *options,
                                 const parlor_observer *observer, parlor_number_result *result,
                                 parlor_error *error)
{
    /* To a Run, no job means recovery. */
    if (!job)
        return error_at(error, PARLOR_ERROR_ARGUMENT, path, 0, "there is no job");
    return run_alone((Run){job, run_options(options), observer, error}, path, result);
}

parlor_status parlor_number_recover(const char *path, const parlor_number_options *options,
                                    const parlor_observer *observer, parlor_number_result *result,
                                    parlor_error *error)
{
    return run_alone((Run){NULL, run_options(options), observer, error}, path, result);
}
