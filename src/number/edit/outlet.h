/* A buffer of fixed size that passes its bytes on whenever it is full.
 * The first failure is remembered in `status`, and later bytes are dropped. */
#ifndef PARLOR_NUMBER_OUTLET_H
#define PARLOR_NUMBER_OUTLET_H

#include "base/error.h"

typedef parlor_status OutletDrain(void *context, Span bytes);

typedef struct {
    char *data; /* KERNEL_SLACK bytes follow the capacity */
    size_t size;
    size_t capacity;
    OutletDrain *drain;
    void *context;
    parlor_status status;
} Outlet;

/* False if memory runs out. free(outlet.data) releases it. */
bool outlet_init(Outlet *outlet, size_t capacity, OutletDrain *drain, void *context);

parlor_status outlet_flush(Outlet *outlet);

void outlet_add_in_parts(Outlet *outlet, Span bytes);

static inline void outlet_add(Outlet *outlet, Span bytes)
{
    if (bytes.size > outlet->capacity - outlet->size) {
        outlet_add_in_parts(outlet, bytes);
        return;
    }
    memcpy(outlet->data + outlet->size, bytes.data, bytes.size);
    outlet->size += bytes.size;
}

#endif
