#include "number/edit/outlet.h"

#include "base/array.h"
#include "number/search/kernel.h"

bool outlet_init(Outlet *outlet, size_t capacity, OutletDrain *drain, void *context)
{
    *outlet = (Outlet){malloc(capacity + KERNEL_SLACK), 0, capacity, drain, context, PARLOR_OK};
    return outlet->data != NULL;
}

parlor_status outlet_flush(Outlet *outlet)
{
    if (outlet->status == PARLOR_OK && outlet->size > 0)
        outlet->status = outlet->drain(outlet->context, (Span){outlet->data, outlet->size});
    outlet->size = 0;
    return outlet->status;
}

void outlet_add_in_parts(Outlet *outlet, Span bytes)
{
    while (bytes.size > 0 && outlet->status == PARLOR_OK) {
        size_t part = size_min(bytes.size, outlet->capacity - outlet->size);
        memcpy(outlet->data + outlet->size, bytes.data, part);
        outlet->size += part;
        bytes = span_from(bytes, part);
        if (bytes.size > 0)
            outlet_flush(outlet);
    }
}
