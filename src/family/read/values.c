#include "family/read/values.h"

#include <ctype.h>

bool value_is_among(Span text, const char *words)
{
    for (Span rest = span_of(words); rest.size;) {
        Span word = span_take_until(&rest, ' ');
        if (word.size == text.size && strncasecmp(word.data, text.data, text.size) == 0)
            return true;
    }
    return false;
}

bool value_is_unknown(Span text)
{
    /* Most ids are told at a glance. */
    if (text.size && isdigit((unsigned char)text.data[text.size - 1]) &&
        !strchr("-0", text.data[0]))
        return false;
    size_t zeros = 0;
    while (zeros < text.size && text.data[zeros] == '0')
        zeros++;
    return zeros == text.size ||
           value_is_among(text, "NA . - ? * -9 -1 0.0 N/A #N/A <NA> \\N NULL none unknown") ||
           span_equal(text, SPAN("NaN")) || span_equal(text, SPAN("nan")); /* but Nan is a name */
}

bool value_is_placeholder(Span text)
{
    static const char *const roles[] = {"sire", "dam", "father", "mother", "parent"};
    char letters[24];
    Span word = {letters, 0};
    if (text.size > sizeof letters)
        return false;
    if (text.size && isdigit((unsigned char)text.data[text.size - 1]))
        return text.data[0] == '-' && value_is_among(text, "-99 -999 -9999");
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= 0x80 || isalnum(byte))
            letters[word.size++] = (char)(byte >= 0x80 ? byte : byte | 0x20);
    }
    if (word.size == 0 || value_is_among(text, "n.a. n.a n.n. n/k – — −"))
        return true;
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        Span role = span_of(roles[i]);
        if (span_ends_with(word, role))
            word.size -= role.size;
        else if (span_starts_with(word, role))
            word = span_from(word, role.size);
    }
    return value_is_among(word, "unknown unk unkn notknown unrecorded notrecorded notavailable "
                                "missing unbekannt inconnu inconnue desconocido desconocida "
                                "onbekend sconosciuto");
}

Span value_id(Span text)
{
    if (text.size < 3 || !span_ends_with(text, SPAN(".0")))
        return text;
    Span whole = span_slice(text, 0, text.size - 2);
    for (size_t i = 0; i < whole.size; i++) {
        if (!isdigit((unsigned char)whole.data[i]))
            return text;
    }
    return whole;
}

bool value_sex(Span text, Sex *sex)
{
    *sex = SEX_UNKNOWN;
    if (text.size == 0)
        return true;
    if (text.size == 1 && strchr("MF12", text.data[0]))
        *sex = strchr("M1", text.data[0]) ? SEX_MALE : SEX_FEMALE;
    else if (value_is_among(text, "M 1.0 male man boy ♂ bull steer stallion colt gelding ram boar "
                                  "buck dog männlich homme masculin"))
        *sex = SEX_MALE;
    else if (value_is_among(text, "F 2.0 female woman girl ♀ W cow heifer mare filly ewe sow "
                                  "doe bitch weiblich femme féminin"))
        *sex = SEX_FEMALE;
    return *sex != SEX_UNKNOWN || value_is_unknown(text) ||
           value_is_among(text, "U X N H 3 other intersex nonbinary hermaphrodite");
}

static bool is_before_common_era(Span rest)
{
    while (rest.size && rest.data[0] == ' ')
        rest = span_from(rest, 1);
    return rest.size && (rest.data[0] | 0x20) == 'b' &&
           value_is_among(span_take_until(&rest, ' '), "BC B.C. BCE");
}

int16_t value_year(Span date)
{
    /* Years of these calendars would pass for Gregorian ones. No month has an H. */
    if (memchr(date.data, 'H', date.size) &&
        (memmem(date.data, date.size, "HEBREW", 6) || memmem(date.data, date.size, "FRENCH", 6)))
        return 0;
    for (size_t at = 0; at < date.size; at++) {
        size_t start = at;
        int year = 0;
        for (; at < date.size && isdigit((unsigned char)date.data[at]); at++)
            year = at - start < 4 ? year * 10 + date.data[at] - '0' : year;
        size_t digits = at - start;
        if (digits && is_before_common_era(span_from(date, at)))
            return (int16_t)-year;
        if (digits == 3 || digits == 4 || digits == 8) /* the last is YYYYMMDD */
            return (int16_t)year;
    }
    return 0;
}
