#include "number/rewrite/recover.h"

#include "number/checksum.h"
#include "number/rewrite/move.h"
#include "number/rewrite/slide.h"

bool recover_is_same_job(const Record *record, const Job *job)
{
    return record->job_checksum == checksum_of(buffer_span(&job->stored));
}

static parlor_status check_allowed(const Run *run)
{
    const Record *record = &run->journal.record;
    const char *path = run->file.path;
    if (run->options->dry_run || (run->job && !recover_is_same_job(record, run->job)))
        return record_in_the_way(&run->file, run->error);
    bool vouched_for = run->options->force && !run->job;
    if (!(record->flags & RECORD_SYNCED) && !vouched_for && !record_is_from_this_boot(record))
        return error_at(run->error, PARLOR_ERROR_CONFLICT, path, 0,
                        "a run without --sync was interrupted before the last reboot, so some of "
                        "its writes may be lost;\nif the machine was shut down cleanly, "
                        "--recover --force finishes it");
    return file_check_writable(&run->file, run->error);
}

/* Leaves `job` NULL if it is not there as it was written. */
static parlor_status read_job(const Run *run, Job **job)
{
    const Record *record = &run->journal.record;
    size_t size = (size_t)record->job_size;
    char *stored = array_new(size, 1);
    parlor_status status =
        stored ? file_read(&run->file, record_job_start(record), stored, size, run->error)
               : error_memory(run->error);
    if (status == PARLOR_OK && checksum_of((Span){stored, size}) == record->job_checksum)
        status = job_restore((Span){stored, size}, job, run->error);
    free(stored);
    return status;
}

static parlor_status resume(Run *run, Job *job)
{
    Journal *journal = &run->journal;
    if (journal->record.phase == PHASE_RESERVING)
        TRY(journal_reserve(journal, run->error));
    job->chunk_size = (size_t)journal->record.chunk_size;
    const Job *asked_for = run->job;
    run->job = job;
    parlor_status status = journal->record.shift ? slide_resume(run) : move_resume(run);
    run->job = asked_for;
    return status == PARLOR_OK ? journal_close(journal, run->error) : status;
}

static parlor_status finish(Run *run)
{
    Journal *journal = &run->journal;
    if (journal->record.phase == PHASE_CLOSING)
        return journal_close(journal, run->error);
    Job *job = NULL;
    TRY(read_job(run, &job));
    if (!job)
        return journal->record.phase == PHASE_RESERVING ? journal_abandon(journal, run->error)
                                                        : record_damaged(&run->file, run->error);
    parlor_status status = resume(run, job);
    parlor_number_free(job);
    return status;
}

parlor_status recover_run(Run *run)
{
    Record *record = &run->journal.record;
    TRY(check_allowed(run));
    /* The last mark of a killed run may not have reached the disk yet. */
    if (record->flags & RECORD_SYNCED)
        TRY(file_sync(&run->file, run->error));
    record->flags |= run->options->sync ? RECORD_SYNCED : 0;
    record_stamp_boot(record);
    run->journal.state = JOURNAL_OPEN;
    run->result = (parlor_number_result){PARLOR_NUMBER_UNCHANGED, record->matches,
                                         record->original_size, record->final_size};
    uint64_t asked_index = run->first_index;
    run->first_index = record->first_index;
    TRY(finish(run));
    if (run->journal.state == JOURNAL_ABANDONED) {
        run->first_index = asked_index;
        run->result = (parlor_number_result){.bytes_before = record->final_size,
                                             .bytes_after = record->final_size};
    } else {
        run->result.outcome = PARLOR_NUMBER_RECOVERED;
    }
    return PARLOR_OK;
}
