#include "interrupt.h"

#include <signal.h>

static volatile sig_atomic_t caught;
static int heeded;

static void remember(int number)
{
    caught = number;
}

static bool progress_unless_caught(void *context, const char *stage, uint64_t done, uint64_t total)
{
    const Cli *cli = context;
    observer_progress(&cli->observer, stage, done, total);
    return !caught;
}

parlor_observer interrupt_observer(Cli *cli)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction inherited;
        /* nohup's choice stands. */
        if (sigaction(signals[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    return (parlor_observer){cli->observer.notice, progress_unless_caught, cli};
}

bool interrupt_is_pending(void)
{
    heeded = caught;
    return heeded != 0;
}

void interrupt_pass_on(void)
{
    if (heeded) {
        signal(heeded, SIG_DFL);
        raise(heeded);
    }
}
