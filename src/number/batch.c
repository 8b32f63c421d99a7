/* One job on many files.
 *
 * An expected count, or a counter that could overflow, is settled by a dry run over all the files
 * before any is written. */
#include "base/interner.h"
#include "number/checksum.h"
#include "number/rewrite/recover.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>

typedef struct {
    const char *path;
    int absence; /* the errno, if it led nowhere at the start; it may name a backup by its turn */
} Entry;

typedef struct {
    const Job *job;
    const parlor_number_options *options;
    const parlor_observer *observer;
    parlor_error *error;

    ARRAY(Entry) paths;
    Interner seen; /* the inodes, and the names that are to be replaced one by one */
    uint64_t fingerprint;
    uint64_t most_matches;
    size_t first_path; /* those before it were done by an interrupted run */
    bool is_repeat;

    parlor_status status; /* the first failure */
    parlor_number_result total;
} Batch;

static Span inode_of(const struct stat *file, uint64_t words[2])
{
    words[0] = file->st_dev;
    words[1] = file->st_ino;
    return (Span){(const char *)words, 2 * sizeof *words};
}

static parlor_status note_identity(Batch *batch, Span identity, bool *is_new)
{
    uint32_t next = interner_count(&batch->seen);
    uint32_t id = interner_add(&batch->seen, identity);
    *is_new = id == next;
    return id <= next ? PARLOR_OK : error_memory(batch->error);
}

static parlor_status list_if_new(Batch *batch, const char *path)
{
    struct stat file;
    Entry entry = {path, stat(path, &file) == 0 ? 0 : errno};
    if (!entry.absence) {
        bool is_new;
        char name[PATH_MAX];
        TRY(note_identity(batch, inode_of(&file, (uint64_t[2]){0}), &is_new));
        /* Renaming a copy over one hard link does nothing for the others. */
        if (batch->options->atomic && file.st_nlink > 1) {
            if (!realpath(path, name))
                return error_system(batch->error, path, "open");
            TRY(note_identity(batch, span_of(name), &is_new));
        }
        if (!is_new)
            return PARLOR_OK;
        batch->most_matches += 2 * (uint64_t)file.st_size + 1; /* empty ones too */
    }
    return ARRAY_PUSH(&batch->paths, entry) ? PARLOR_OK : error_memory(batch->error);
}

/* Before any file is replaced. A path that leads nowhere is kept, to fail in its turn. */
static parlor_status list_each_once(Batch *batch, const char *const *paths, size_t count)
{
    Buffer names = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add(&names, (Span){paths[i], strlen(paths[i]) + 1});
    batch->fingerprint = checksum_of(buffer_span(&names));
    parlor_status status = buffer_status(&names, batch->error);
    buffer_free(&names);
    for (size_t i = 0; status == PARLOR_OK && i < count; i++)
        status = list_if_new(batch, paths[i]);
    return status;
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
        batch->is_repeat = holds_record_of(batch, batch->paths.items[i].path);
        batch->first_path = batch->is_repeat ? i : 0;
    }
    if (batch->first_path > 0)
        observer_notice(batch->observer, batch->paths.items[batch->first_path].path, 0,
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

static bool is_listed(const Batch *batch, const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 &&
           interner_find(&batch->seen, inode_of(&file, (uint64_t[2]){0})) <
               interner_count(&batch->seen);
}

/* Ends the whole batch, since going on would number what is probably the only original. */
static void refuse_listed_backups(Batch *batch)
{
    for (size_t i = 0; i < batch->paths.count; i++) {
        const char *path = batch->paths.items[i].path;
        char backup[PATH_MAX];
        int size = snprintf(backup, sizeof backup, "%s%s", path, batch->options->backup_suffix);
        if (size >= PATH_MAX || strcmp(backup, path) == 0 || !is_listed(batch, backup))
            continue;
        parlor_error error;
        report(batch, path, &(Run){.error = &error},
               error_at(&error, PARLOR_ERROR_CONFLICT, path, 0,
                        "its backup, %s, is also an input; nothing was changed", backup));
        return;
    }
}

static parlor_status run_on_entry(Run *run, Entry entry)
{
    errno = entry.absence;
    return errno ? error_system(run->error, entry.path, "open") : run_on_file(run, entry.path);
}

/* A trial reports only a failure that ends the batch; the others, and notices, come up again. */
static void go_through(Batch *batch, const parlor_number_options *options, bool is_trial)
{
    uint64_t index = 0;
    parlor_observer observer = batch->observer ? *batch->observer : (parlor_observer){0};
    observer.notice = is_trial ? NULL : observer.notice;
    batch->total = (parlor_number_result){0};
    for (size_t i = batch->first_path; i < batch->paths.count; i++) {
        parlor_error error;
        Run run = {batch->job, options, &observer, &error, index, batch->fingerprint};
        parlor_status status = run_on_entry(&run, batch->paths.items[i]);
        bool ends_batch = status == PARLOR_ERROR_CANCELLED ||
                          (is_trial && (batch->options->expect || status == PARLOR_ERROR_LIMIT) &&
                           status != PARLOR_OK);
        if (!is_trial || ends_batch)
            report(batch, batch->paths.items[i].path, &run, status);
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
    if (batch.status == PARLOR_OK && batch.options->backup_suffix)
        refuse_listed_backups(&batch);
    interner_free(&batch.seen);
    if (batch.status == PARLOR_OK)
        run_batch(&batch);
    free(batch.paths.items);
    if (result)
        *result = batch.total;
    return batch.status;
}
