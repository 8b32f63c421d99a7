#include "guess/search/meter.h"

#include "base/clock.h"

#include <math.h>

enum { WORK_BETWEEN_LOOKS = 100 * 1000 };

void meter_look(Meter *meter)
{
    double now = clock_seconds();
    double share = fmin((now - meter->started) / meter->seconds, 1);
    meter->next_look = meter->work + WORK_BETWEEN_LOOKS;
    meter->cancelled |=
        !observer_progress(meter->observer, meter->stage, (uint64_t)(share * 1000), 1000);
    meter->hurried = now >= meter->hurry_time;
    meter->expired = now >= meter->stop_time || meter->cancelled;
}
