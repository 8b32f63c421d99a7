/* One job on a stream, from one descriptor to another. */
#include "number/rewrite/run.h"

#include "base/descriptor.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { BLOCK_SIZE = 64 << 10 };

typedef struct {
    const char *name;
    int input;
    int output;
    parlor_error *error;
} Filter;

static parlor_status read_input(void *context, uint64_t offset, char *into, size_t room,
                                size_t *count)
{
    const Filter *filter = context;
    (void)offset;
    return descriptor_read(filter->input, into, room, count)
               ? PARLOR_OK
               : error_system(filter->error, filter->name, "read");
}

static parlor_status write_output(void *context, uint64_t offset, Span bytes)
{
    const Filter *filter = context;
    (void)offset;
    return descriptor_write_all(filter->output, bytes)
               ? PARLOR_OK
               : error_system(filter->error, NULL, "write the output");
}

/* As in `drunkensub - key <log >>log`, which would never end. */
static parlor_status refuse_loop(const Filter *filter)
{
    struct stat input;
    if (fstat(filter->input, &input) == 0 && descriptor_is_on(filter->output, &input))
        return error_at(filter->error, PARLOR_ERROR_CONFLICT, filter->name, 0,
                        "the input is also the output; name the file to number it in place");
    return PARLOR_OK;
}

/* A file that cannot be searched for a record, as under /sys, may still be read as a stream. */
static parlor_status refuse_interrupted(const Filter *filter)
{
    File file = {.path = filter->name, .descriptor = filter->input};
    Record record;
    if (file_refresh(&file, NULL) != PARLOR_OK || !S_ISREG(file.opened.st_mode))
        return PARLOR_OK;
    if (record_find(&file, &record, filter->error) == PARLOR_ERROR_INPUT)
        return PARLOR_ERROR_INPUT;
    return record.end ? record_in_the_way(&file, filter->error) : PARLOR_OK;
}

static parlor_status pass_through(const Job *job, Filter filter,
                                  const parlor_number_options *options,
                                  const parlor_observer *observer, parlor_number_result *result)
{
    Stream stream;
    StreamEnds ends = {read_input, options->dry_run ? NULL : write_output, &filter,
                       STREAM_UNKNOWN_SIZE};
    parlor_status status = stream_init(&stream, job, filter.name, 0, filter.error);
    if (status == PARLOR_OK)
        status = stream_rehearse(&stream, ends, options, observer);
    Bookmark end = stream.bookmark;
    *result = (parlor_number_result){PARLOR_NUMBER_UNCHANGED, end.matches, end.source, end.output};
    if (status == PARLOR_OK && options->expect && *options->expect != end.matches)
        result->outcome = PARLOR_NUMBER_UNEXPECTED;
    else if (end.matches > 0 && !options->dry_run)
        result->outcome = PARLOR_NUMBER_WRITTEN;
    stream_free(&stream);
    return status;
}

static parlor_status release(Filter *held)
{
    char block[BLOCK_SIZE];
    if (lseek(held->input, 0, SEEK_SET) != 0)
        return error_system(held->error, held->name, "read");
    for (size_t count = 1; count > 0;) {
        TRY(read_input(held, 0, block, sizeof block, &count));
        TRY(write_output(held, 0, (Span){block, count}));
    }
    return PARLOR_OK;
}

/* Unlike tmpfile(), it obeys TMPDIR: the output may be larger than /tmp. */
static parlor_status open_spool(int *spool, parlor_error *error)
{
    const char *folder = secure_getenv("TMPDIR");
    folder = folder && folder[0] ? folder : "/tmp";
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/parlor-XXXXXX", folder);
    *spool = mkostemp(path, O_CLOEXEC);
    if (*spool < 0)
        return error_system(error, folder, "create a temporary file");
    unlink(path);
    return PARLOR_OK;
}

static parlor_status hold_until_counted(const Job *job, Filter filter,
                                        const parlor_number_options *options,
                                        const parlor_observer *observer,
                                        parlor_number_result *result)
{
    Filter held = {"temporary file", -1, filter.output, filter.error};
    TRY(open_spool(&held.input, filter.error));
    filter.output = held.input;
    parlor_status status = pass_through(job, filter, options, observer, result);
    if (status == PARLOR_OK && result->outcome != PARLOR_NUMBER_UNEXPECTED)
        status = release(&held);
    close(held.input);
    return status;
}

parlor_status parlor_number_stream(const parlor_number_job *job, const char *name, int input,
                                   int output, const parlor_number_options *options,
                                   const parlor_observer *observer, parlor_number_result *result,
                                   parlor_error *error)
{
    parlor_number_result unwanted;
    result = result ? result : &unwanted;
    *result = (parlor_number_result){0};
    options = run_options(options);
    Filter filter = {name, input, output, error};
    TRY(refuse_interrupted(&filter));
    if (options->dry_run)
        return pass_through(job, filter, options, observer, result);
    TRY(refuse_loop(&filter));
    return (options->expect ? hold_until_counted : pass_through)(job, filter, options, observer,
                                                                 result);
}
