/* What every part of libparlor shares: statuses, errors and observers.
 *
 * The library prints nothing, never exits, installs no signal handler and keeps no global state.
 * Text is UTF-8. Option structs are zero-initialised by the caller: zero always means the default,
 * and later releases add fields only in place of the reserved ones.
 *
 * A call that fails to make a handle stores NULL, which every _free function accepts. Unless a
 * header says otherwise, the path "-" is standard input, or standard output. */
#ifndef PARLOR_CORE_H
#define PARLOR_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PARLOR_VERSION "1.0.0"

#ifdef __cplusplus
#define PARLOR_API extern "C" __attribute__((visibility("default")))
#else
#define PARLOR_API __attribute__((visibility("default")))
#endif

typedef enum parlor_status {
    PARLOR_OK = 0,
    PARLOR_ERROR_ARGUMENT,  /* the call itself makes no sense */
    PARLOR_ERROR_INPUT,     /* a file or a text is malformed */
    PARLOR_ERROR_NOT_FOUND, /* a name matches nothing, or too much */
    PARLOR_ERROR_CONFLICT,  /* the request contradicts the present state */
    PARLOR_ERROR_LIMIT,     /* the input is past a documented limit */
    PARLOR_ERROR_SYSTEM,    /* the operating system refused */
    PARLOR_ERROR_MEMORY,
    PARLOR_ERROR_CANCELLED
} parlor_status;

/* Filled by a call that fails. Needs no setting up and no freeing; NULL is accepted in its place.
 */
typedef struct parlor_error {
    parlor_status code;
    size_t line;        /* from 1; 0 if there is none */
    size_t column;      /* in characters, from 1; 0 if there is none */
    size_t caret;       /* the byte of `excerpt` that is at fault */
    char path[1024];    /* empty if no file is involved */
    char message[1024]; /* the cause, without the place; may have several lines */
    char excerpt[160];  /* the text around the fault; empty if there is no column */
} parlor_error;

/* Hears from long or forgiving work, on the calling thread. It, or either function, may be NULL. */
typedef struct parlor_observer {
    /* Something that the user should know, but that does not stop the work. */
    void (*notice)(void *context, const parlor_error *notice);
    /* `total` is 0 when unknown. Return false to cancel. */
    bool (*progress)(void *context, const char *stage, uint64_t done, uint64_t total);
    void *context;
} parlor_observer;

/* The version of the library that is running, which may be newer than PARLOR_VERSION. */
PARLOR_API const char *parlor_version(void);

#endif
