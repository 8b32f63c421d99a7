#include "faults.h"

#include "scratch.h"

#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>

enum { PAGE = 4096, SECTOR = 512 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Fault fault;
static size_t calls;
static bool hit_truncation;
static Random dice;
static Buffer disk; /* what a power cut would leave */

void faults_arm(Fault wanted)
{
    fault = wanted;
    calls = 0;
    hit_truncation = false;
    dice = random_from_seed(wanted.at_call);
    buffer_clear(&disk);
    buffer_add(&disk, scratch_read());
}

bool faults_disarm(void)
{
    bool reached = calls >= fault.at_call;
    if (fault.kind == FAULT_POWER_CUT)
        scratch_write(buffer_span(&disk));
    fault = (Fault){0};
    return reached;
}

bool faults_hit_truncation(void)
{
    return hit_truncation;
}

/* Starts a call, and says whether it is to go ahead. Calls take turns until leave(), but only
 * while armed, since otherwise the lock would hide races from ThreadSanitizer. */
static bool enter(void)
{
    if (fault.at_call == 0)
        return true;
    pthread_mutex_lock(&mutex);
    if (++calls < fault.at_call)
        return true;
    if (fault.kind == FAULT_MEDDLE && calls == fault.at_call)
        fault.meddle();
    errno = EIO;
    return fault.kind == FAULT_MEDDLE || (fault.kind == FAULT_ERROR && calls > fault.at_call);
}

static ssize_t leave(ssize_t result)
{
    if (fault.at_call > 0)
        pthread_mutex_unlock(&mutex);
    return result;
}

static bool reaches_disk_unasked(void)
{
    return fault.kind == FAULT_POWER_CUT && random_below(&dice, 2);
}

static void resize_disk(size_t size)
{
    if (size > disk.size)
        buffer_add_repeated(&disk, 0, size - disk.size);
    disk.size = size;
}

/* A write that makes the file longer gets there whole or not at all, as with ext4 and XFS. */
static void leak_to_disk(const char *bytes, size_t size, size_t offset)
{
    bool extends = offset + size > disk.size;
    for (size_t done = 0, part; done < size; done += part) {
        part = extends ? size : size_min(size - done, SECTOR - (offset + done) % SECTOR);
        if (reaches_disk_unasked()) {
            resize_disk(size_max(disk.size, offset + done + part));
            memcpy(disk.data + offset + done, bytes + done, part);
        }
    }
}

/* The linker chooses these names. NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*) */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(ssize_t, pread64, int descriptor, void *into, size_t size, off_t offset)
{
    return leave(enter() ? __real_pread64(descriptor, into, size, offset) : -1);
}

WRAP(ssize_t, pwrite64, int descriptor, const void *bytes, size_t size, off_t offset)
{
    bool goes_ahead = enter();
    if (!goes_ahead) {
        size_t to_border = PAGE - (size_t)offset % PAGE;
        size = calls == fault.at_call && to_border < size ? to_border : 0;
    }
    ssize_t written = __real_pwrite64(descriptor, bytes, size, offset);
    leak_to_disk(bytes, size, (size_t)offset);
    return leave(goes_ahead ? written : -1);
}

WRAP(int, fstat64, int descriptor, struct stat *status)
{
    return (int)leave(enter() ? __real_fstat64(descriptor, status) : -1);
}

WRAP(int, fallocate64, int descriptor, int mode, off_t offset, off_t size)
{
    bool goes_ahead = enter() && !fault.lacks_fallocate;
    errno = fault.lacks_fallocate ? EOPNOTSUPP : ENOSPC;
    return (int)leave(goes_ahead ? __real_fallocate64(descriptor, mode, offset, size) : -1);
}

WRAP(int, ftruncate64, int descriptor, off_t size)
{
    bool goes_ahead = enter();
    hit_truncation |= calls == fault.at_call;
    if (goes_ahead && reaches_disk_unasked())
        resize_disk((size_t)size);
    return (int)leave(goes_ahead ? __real_ftruncate64(descriptor, size) : -1);
}

WRAP(int, fdatasync, int descriptor)
{
    bool goes_ahead = enter();
    if (goes_ahead && fault.kind == FAULT_POWER_CUT) {
        buffer_clear(&disk);
        buffer_add(&disk, scratch_read());
    }
    return (int)leave(goes_ahead ? __real_fdatasync(descriptor) : -1);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*) */
