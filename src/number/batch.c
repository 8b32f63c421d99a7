/* One job on many files.
 *
 * An expected count, or a counter that could overflow, is settled by a dry run over all the files
 * before any is written. */
#include "base/interner.h"
#include "number/checksum.h"
#include "number/rewrite/recover.h"

typedef struct {
    const Job *job;
    const parlor_number_options *options;
    const parlor_observer *observer;
    parlor_error *error;

    ARRAY(const char *) paths;
    uint64_t fingerprint;
    uint64_t most_matches;
    size_t first_path; /* those before it were done by an interrupted run */
    bool is_repeat;

    parlor_status status; /* the first failure */
    parlor_number_result total;
} Batch;

/* By inode, and before any is replaced. A path that leads nowhere is kept, to fail in its turn. */
static parlor_status list_each_once(Batch *batch, const char *const *paths, size_t count)
{
    Interner seen = {0};
    Buffer names = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < count; i++) {
        buffer_add(&names, (Span){paths[i], strlen(paths[i]) + 1});
        struct stat file;
        if (stat(paths[i], &file) == 0) {
            uint64_t identity[] = {file.st_dev, file.st_ino};
            uint32_t next = interner_count(&seen);
            uint32_t id = interner_add(&seen, (Span){(const char *)identity, sizeof identity});
            if (id < next)
                continue;
            listed = id == next;
            batch->most_matches += 2 * (uint64_t)file.st_size + 1; /* empty ones too */
        }
        listed = listed && ARRAY_PUSH(&batch->paths, paths[i]);
    }
    batch->fingerprint = checksum_of(buffer_span(&names));
    listed = listed && !names.failed;
    interner_free(&seen);
    buffer_free(&names);
    return listed ? PARLOR_OK : error_memory(batch->error);
}

static bool holds_record_of(const Batch *batch, const char *path)
{
    File file;
    Record record;
    bool holds = file_open(&file, path, false, NULL) == PARLOR_OK &&
                 record_find(&file, &record, NULL) == PARLOR_OK && record.end != 0 &&
                 record.batch == batch->fingerprint && recover_is_same_job(&record, batch->job);
    file_close(&file);
    return holds;
}

/* If this very batch was interrupted in one file, it had already been through those before. */
static void find_interruption(Batch *batch)
{
    for (size_t i = 0; i < batch->paths.count && !batch->is_repeat; i++) {
        batch->is_repeat = holds_record_of(batch, batch->paths.items[i]);
        batch->first_path = batch->is_repeat ? i : 0;
    }
    if (batch->first_path > 0)
        observer_notice(batch->observer, batch->paths.items[batch->first_path], 0,
                        "this command was interrupted here, so the files before it are skipped");
}

static void add_to_total(parlor_number_result *total, const parlor_number_result *result)
{
    total->matches += result->matches;
    total->bytes_before += result->bytes_before;
    total->bytes_after += result->bytes_after;
    if (result->outcome > total->outcome)
        total->outcome = result->outcome;
}

static void report(Batch *batch, const char *path, const Run *run, parlor_status status)
{
    if (status != PARLOR_OK && (batch->status == PARLOR_OK || status == PARLOR_ERROR_CANCELLED)) {
        batch->status = status;
        if (batch->error)
            *batch->error = *run->error;
    }
    if (batch->options->on_file)
        batch->options->on_file(batch->options->context, path, &run->result,
                                status == PARLOR_OK ? NULL : run->error);
}

/* A trial reports only a failure that ends the batch; the others will come up again. */
static void go_through(Batch *batch, const parlor_number_options *options, bool is_trial)
{
    uint64_t index = 0;
    batch->total = (parlor_number_result){0};
    for (size_t i = batch->first_path; i < batch->paths.count; i++) {
        parlor_error error;
        Run run = {batch->job, options, batch->observer, &error, index, batch->fingerprint};
        parlor_status status = run_on_file(&run, batch->paths.items[i]);
        bool ends_batch = status == PARLOR_ERROR_CANCELLED ||
                          (is_trial && (batch->options->expect || status == PARLOR_ERROR_LIMIT) &&
                           status != PARLOR_OK);
        if (!is_trial || ends_batch)
            report(batch, batch->paths.items[i], &run, status);
        if (ends_batch)
            return;
        /* An unfinished file will have its numbers once it is recovered. */
        if (status != PARLOR_OK && run.result.outcome == PARLOR_NUMBER_UNCHANGED)
            continue;
        add_to_total(&batch->total, &run.result);
        index = options->continue_counter ? run.first_index + run.result.matches : 0;
    }
}

static void run_batch(Batch *batch)
{
    parlor_number_options options = *batch->options;
    const uint64_t *expect = options.expect;
    if (batch->paths.count == 1) {
        go_through(batch, &options, false);
        return;
    }
    options.expect = NULL;
    if (!options.dry_run)
        find_interruption(batch);
    if (!options.dry_run && !batch->is_repeat &&
        (expect || batch->most_matches > batch->job->capacity)) {
        parlor_number_options trial = options;
        trial.dry_run = true;
        trial.on_change = NULL;
        go_through(batch, &trial, true);
        if (batch->status != PARLOR_OK)
            return;
        options.dry_run = expect && *expect != batch->total.matches;
        options.on_change = NULL;
    }
    go_through(batch, &options, false);
    if (options.dry_run && expect && *expect != batch->total.matches)
        batch->total.outcome = PARLOR_NUMBER_UNEXPECTED;
}

parlor_status parlor_number_files(const parlor_number_job *job, const char *const *paths,
                                  size_t count, const parlor_number_options *options,
                                  const parlor_observer *observer, parlor_number_result *result,
                                  parlor_error *error)
{
    Batch batch = {job, run_options(options), observer, error};
    batch.status = list_each_once(&batch, paths, count);
    if (batch.status == PARLOR_OK)
        run_batch(&batch);
    free(batch.paths.items);
    if (result)
        *result = batch.total;
    return batch.status;
}
