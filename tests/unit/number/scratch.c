#include "scratch.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* A file in memory: syncing it costs nothing, and a failed test leaves nothing behind. */
const char *scratch_path(void)
{
    static char path[32];
    if (!path[0])
        snprintf(path, sizeof path, "/proc/self/fd/%d", memfd_create("scratch", 0));
    return path;
}

static void put(Span bytes, int flag)
{
    int descriptor = open(scratch_path(), O_WRONLY | flag);
    assert_int_equal(write(descriptor, bytes.data, bytes.size), bytes.size);
    close(descriptor);
}

void scratch_write(Span content)
{
    put(content, O_TRUNC);
}

void scratch_append(Span more)
{
    put(more, O_APPEND);
}

Span scratch_read(void)
{
    static Buffer content;
    buffer_clear(&content);
    int descriptor = open(scratch_path(), O_RDONLY);
    size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    lseek(descriptor, 0, SEEK_SET);
    assert_true(buffer_reserve(&content, size));
    assert_int_equal(read(descriptor, content.data, size), size);
    close(descriptor);
    return (Span){content.data, size};
}

Job *job_for(const char *key, parlor_number_rule rule, size_t chunk_size)
{
    Job *job;
    parlor_error error;
    assert_ok(parlor_number_new(key, strlen(key), &rule, &job, &error), &error);
    if (chunk_size)
        job->chunk_size = chunk_size;
    return job;
}

void random_text(Random *random, const char *parts, size_t count, Buffer *text)
{
    Span choices[32];
    uint32_t choice_count = 0;
    Span rest = span_of(parts);
    do {
        choices[choice_count++] = span_take_until(&rest, '|');
    } while (rest.size > 0);
    buffer_clear(text);
    for (size_t i = 0; i < count; i++)
        buffer_add(text, choices[random_below(random, choice_count)]);
}

void numbered(const Job *job, Span text, Buffer *result)
{
    parlor_error error;
    scratch_write(text);
    assert_ok(parlor_number_file(job, scratch_path(), NULL, NULL, NULL, &error), &error);
    buffer_clear(result);
    buffer_add(result, scratch_read());
}
