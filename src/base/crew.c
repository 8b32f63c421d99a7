#include "base/crew.h"

#include "base/array.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

enum {
    STACK_SIZE = 512 << 10,
    /* A turn usually comes sooner than a sleeping thread could be woken. */
    YIELDS_BEFORE_SLEEP = 1000,
};

struct Crew {
    const CrewWork *work;
    parlor_error *error;
    atomic_size_t next_task;
    atomic_size_t turn;
    atomic_int status;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

size_t crew_size(unsigned wanted, size_t task_count)
{
    cpu_set_t cores;
    size_t size = wanted;
    if (wanted == 0 && task_count > 1 && sched_getaffinity(0, sizeof cores, &cores) == 0)
        size = (size_t)CPU_COUNT(&cores);
    return size_max(1, size_min(size, size_min(task_count, CREW_LARGEST)));
}

static bool must_wait(const Worker *worker)
{
    return worker->crew->turn != worker->task && worker->crew->status == PARLOR_OK;
}

parlor_status crew_await_turn(Worker *worker)
{
    Crew *crew = worker->crew;
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && must_wait(worker); i++)
        sched_yield();
    if (must_wait(worker)) {
        pthread_mutex_lock(&crew->mutex);
        while (must_wait(worker))
            pthread_cond_wait(&crew->changed, &crew->mutex);
        pthread_mutex_unlock(&crew->mutex);
    }
    return (parlor_status)crew->status;
}

static void end_task(Worker *worker, parlor_status status)
{
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->mutex);
    if (status != PARLOR_OK && crew->status == PARLOR_OK) {
        crew->status = (int)status;
        if (crew->error)
            *crew->error = worker->error;
    }
    crew->turn++;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->mutex);
}

static void *work_through_tasks(void *context)
{
    Worker *worker = context;
    Crew *crew = worker->crew;
    const CrewWork *work = crew->work;
    while (crew->status == PARLOR_OK && (worker->task = crew->next_task++) < work->task_count) {
        bool wanted = worker->index > 0 || observer_progress(work->observer, work->stage,
                                                             worker->task, work->task_count);
        end_task(worker, wanted || work->takes_turns ? work->perform(work->context, worker)
                                                     : error_cancelled(&worker->error, NULL));
    }
    return NULL;
}

/* Starts workers from 1 on, and returns how many there are with worker 0. */
static size_t start_threads(pthread_t *threads, Worker *workers, size_t wanted)
{
    pthread_attr_t attributes;
    if (wanted == 1 || pthread_attr_init(&attributes) != 0)
        return 1;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    /* The program's signal handlers should run on its own threads. */
    sigset_t every, previous;
    sigfillset(&every);
    pthread_sigmask(SIG_SETMASK, &every, &previous);
    size_t count = 1;
    while (count < wanted &&
           pthread_create(&threads[count], &attributes, work_through_tasks, &workers[count]) == 0)
        count++;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    pthread_attr_destroy(&attributes);
    return count;
}

parlor_status crew_run(const CrewWork *work, parlor_error *error)
{
    Crew crew = {.work = work,
                 .error = error,
                 .mutex = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER};
    Worker workers[CREW_LARGEST];
    workers[0] = (Worker){.crew = &crew}; /* the calling thread */
    pthread_t threads[CREW_LARGEST];
    for (size_t i = 1; i < work->worker_count; i++)
        workers[i] = (Worker){.crew = &crew, .index = i};
    size_t count = start_threads(threads, workers, work->worker_count);
    work_through_tasks(&workers[0]);
    for (size_t i = 1; i < count; i++)
        pthread_join(threads[i], NULL);
    pthread_cond_destroy(&crew.changed);
    pthread_mutex_destroy(&crew.mutex);
    return (parlor_status)crew.status;
}
