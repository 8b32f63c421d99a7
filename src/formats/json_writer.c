#include "formats/json_writer.h"

#include "text/escape.h"
#include "text/real.h"

#include <inttypes.h>
#include <math.h>

static Buffer *start_value(JsonWriter *json, const char *key)
{
    if (json->after_value)
        buffer_add_text(json->out, ", ");
    if (key) {
        escape_json(json->out, span_of(key));
        buffer_add_text(json->out, ": ");
    }
    json->after_value = true;
    return json->out;
}

void jw_open_object(JsonWriter *json, const char *key)
{
    buffer_add_char(start_value(json, key), '{');
    json->after_value = false;
}

void jw_close_object(JsonWriter *json)
{
    buffer_add_char(json->out, '}');
    json->after_value = true;
}

void jw_open_array(JsonWriter *json, const char *key)
{
    buffer_add_char(start_value(json, key), '[');
    json->after_value = false;
}

void jw_close_array(JsonWriter *json)
{
    buffer_add_char(json->out, ']');
    json->after_value = true;
}

void jw_string(JsonWriter *json, const char *key, Span value)
{
    escape_json(start_value(json, key), value);
}

void jw_integer(JsonWriter *json, const char *key, int64_t value)
{
    buffer_printf(start_value(json, key), "%" PRId64, value);
}

void jw_unsigned(JsonWriter *json, const char *key, uint64_t value)
{
    buffer_printf(start_value(json, key), "%" PRIu64, value);
}

void jw_real(JsonWriter *json, const char *key, double value)
{
    if (isfinite(value))
        real_add(start_value(json, key), value);
    else
        jw_null(json, key);
}

void jw_boolean(JsonWriter *json, const char *key, bool value)
{
    buffer_add_text(start_value(json, key), value ? "true" : "false");
}

void jw_null(JsonWriter *json, const char *key)
{
    buffer_add_text(start_value(json, key), "null");
}

void jw_end(JsonWriter *json)
{
    buffer_add_char(json->out, '\n');
    json->after_value = false;
}
