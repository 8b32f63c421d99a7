#include "base/buffer.h"

#include "base/array.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 63 };

bool buffer_reserve(Buffer *buffer, size_t extra)
{
    if (buffer->failed)
        return false;
    if (buffer->data && extra <= buffer->capacity - buffer->size)
        return true;
    size_t capacity = size_max(size_max(buffer->size + extra, FIRST_CAPACITY),
                               buffer->capacity + buffer->capacity / 2);
    char *data = extra < SIZE_MAX / 4 ? realloc(buffer->data, capacity + 1) : NULL;
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_add_repeated(Buffer *buffer, char byte, size_t count)
{
    if (!buffer_reserve(buffer, count))
        return;
    memset(buffer->data + buffer->size, byte, count);
    buffer->size += count;
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    size_t needed = 0;
    while (buffer_reserve(buffer, needed)) {
        size_t room = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(buffer->data + buffer->size, room + 1, format, copy);
        va_end(copy);
        if (length < 0) {
            buffer->failed = true;
        } else if ((size_t)length <= room) {
            buffer->size += (size_t)length;
            return;
        }
        needed = (size_t)length;
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer)
{
    if (!buffer->data)
        return "";
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

char *buffer_take(Buffer *buffer)
{
    char *text = NULL;
    if (buffer_reserve(buffer, 0)) {
        text = buffer->data;
        text[buffer->size] = '\0';
        buffer->data = NULL;
    }
    buffer_free(buffer);
    return text;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
