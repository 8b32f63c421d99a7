#include "common/countdown.h"

#include "base/clock.h"

#include <errno.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 800 };

Countdown countdown_from(double seconds)
{
    return (Countdown){.deadline = seconds > 0 ? clock_seconds() + seconds : 0};
}

static int milliseconds_left(const Countdown *countdown)
{
    double left = countdown->deadline - clock_seconds();
    return left > 0 ? (int)(left * 1000) : 0;
}

static bool input_comes_within(int milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

void countdown_add_clock(const Countdown *countdown, Buffer *out)
{
    int seconds = (milliseconds_left(countdown) + 999) / 1000;
    buffer_printf(out, "[%d:%02d] ", seconds / 60, seconds % 60);
}

bool countdown_wait(Countdown *countdown)
{
    while (!countdown->expired && !input_comes_within(milliseconds_left(countdown)))
        countdown->expired = milliseconds_left(countdown) == 0;
    return !countdown->expired;
}

int countdown_read_key(Countdown *countdown, wchar_t *key)
{
    for (mbstate_t state = {0};;) {
        int left = milliseconds_left(countdown);
        countdown->expired = left == 0;
        if (countdown->expired || !input_comes_within(left % 1000 + 1)) {
            *key = countdown->expired ? L'\n' : COUNTDOWN_TICK;
            return 1;
        }
        char byte;
        ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count == 0 || (count < 0 && errno != EINTR))
            return 0;
        size_t used = count > 0 ? mbrtowc(key, &byte, 1, &state) : (size_t)-2;
        if (used <= 1)
            return 1;
        if (used == (size_t)-1)
            state = (mbstate_t){0};
    }
}

void countdown_discard_typing(void)
{
    struct termios usual;
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return;
    struct termios silent = usual;
    silent.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    tcsetattr(STDIN_FILENO, TCSANOW, &silent);
    /* Stops at a Ctrl-C, so that the next one meets the terminal as it was. */
    for (char key = 0; key != (char)usual.c_cc[VINTR] && input_comes_within(QUIET_MILLISECONDS);) {
        if (read(STDIN_FILENO, &key, 1) != 1)
            break;
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}
