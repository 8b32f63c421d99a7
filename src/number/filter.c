/* One job on a stream, from one descriptor to another. */
#include "number/rewrite/run.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { BLOCK_SIZE = 64 << 10 };

typedef struct {
    const char *name;
    int input;
    int output;
    parlor_error *error;
} Filter;

/* Whether a call that failed should be made again. A descriptor may come set not to block. */
static bool may_retry(int descriptor, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1);
    return true;
}

static parlor_status read_input(void *context, uint64_t offset, char *into, size_t room,
                                size_t *count)
{
    const Filter *filter = context;
    (void)offset;
    ssize_t size;
    while ((size = read(filter->input, into, room)) < 0) {
        if (!may_retry(filter->input, POLLIN))
            return error_system(filter->error, filter->name, "read");
    }
    *count = (size_t)size;
    return PARLOR_OK;
}

static parlor_status write_output(void *context, uint64_t offset, Span bytes)
{
    const Filter *filter = context;
    (void)offset;
    while (bytes.size > 0) {
        ssize_t written = write(filter->output, bytes.data, bytes.size);
        if (written >= 0)
            bytes = span_from(bytes, (size_t)written);
        else if (!may_retry(filter->output, POLLOUT))
            return error_system(filter->error, NULL, "write the output");
    }
    return PARLOR_OK;
}

/* As in `drunkensub - key <log >>log`, which would never end. */
static parlor_status refuse_loop(const Filter *filter)
{
    struct stat input;
    struct stat output;
    if (fstat(filter->input, &input) == 0 && fstat(filter->output, &output) == 0 &&
        S_ISREG(input.st_mode) && input.st_dev == output.st_dev && input.st_ino == output.st_ino)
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

static parlor_status hold_until_counted(const Job *job, Filter filter,
                                        const parlor_number_options *options,
                                        const parlor_observer *observer,
                                        parlor_number_result *result)
{
    FILE *spool = tmpfile();
    if (!spool)
        return error_system(filter.error, NULL, "create a temporary file");
    Filter held = {"temporary file", fileno(spool), filter.output, filter.error};
    filter.output = held.input;
    parlor_status status = pass_through(job, filter, options, observer, result);
    if (status == PARLOR_OK && result->outcome != PARLOR_NUMBER_UNEXPECTED)
        status = release(&held);
    fclose(spool);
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
