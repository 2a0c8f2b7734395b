// The typed readers of fields.h.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/fields.h"

const char *value_text(const cJSON *value) {
    return value->type & (cJSON_String | cJSON_Raw) ? value->valuestring : NULL;
}

bool value_refuse(const cJSON *value, const char *field, const char *expected, ApiError *error) {
    char found[2 * ERROR_QUOTE_BYTES];
    if (value_text(value))
        snprintf(found, sizeof found, "%s\"%.*s\"", cJSON_IsString(value) ? "the string " : "",
                 ERROR_QUOTE_BYTES, value_text(value));
    else if (cJSON_IsNumber(value))
        snprintf(found, sizeof found, "%.15g", value->valuedouble);
    else if (cJSON_IsBool(value))
        snprintf(found, sizeof found, "%s", cJSON_IsTrue(value) ? "true" : "false");
    else if (cJSON_IsNull(value))
        snprintf(found, sizeof found, "null");
    else
        snprintf(found, sizeof found, "%s", cJSON_IsArray(value) ? "a list" : "an object");
    return error_set(error, ERROR_WRONG_TYPE, field, "%s takes %s, not %s", field, expected, found);
}

bool fields_text(const Fields *fields, Field field, const char **text, ApiError *error) {
    const cJSON *value = fields->values[field];
    if (!value)
        return true;
    *text = value_text(value);
    return *text || value_refuse(value, value->string, "a string", error);
}

static bool query_says(const cJSON *value, const char *text) {
    return cJSON_IsRaw(value) && strcmp(value->valuestring, text) == 0;
}

bool fields_boolean(const Fields *fields, Field field, bool *value, ApiError *error) {
    const cJSON *given = fields->values[field];
    if (!given)
        return true;
    *value = cJSON_IsTrue(given) || query_says(given, "true") || query_says(given, "1");
    return *value || cJSON_IsFalse(given) || query_says(given, "false") || query_says(given, "0") ||
           value_refuse(given, given->string, "true or false", error);
}

static bool read_number(const cJSON *given, double *value) {
    if (!cJSON_IsRaw(given)) {
        *value = given->valuedouble;
        return cJSON_IsNumber(given);
    }
    // strtod alone would take "nan", "0x10" and leading spaces.
    const char *text = given->valuestring;
    char *end;
    *value = strtod(text, &end);
    return end > text && !*end && !text[strspn(text, "0123456789+-.eE")];
}

bool fields_number(const Fields *fields, Field field, double *value, ApiError *error) {
    const cJSON *given = fields->values[field];
    return !given || read_number(given, value) ||
           value_refuse(given, given->string, "a number", error);
}

bool fields_integer(const Fields *fields, Field field, Range range, int64_t *value,
                    ApiError *error) {
    const cJSON *given = fields->values[field];
    if (!given)
        return true;
    const char *name = given->string;
    double number;
    if (!read_number(given, &number) || number != floor(number))
        return value_refuse(given, name, "a whole number", error);
    if (number > (double)range.max && range.limit && isfinite(number))
        return error_past_limit(error, name, range.limit, range.max, "%s is %.15g", name, number);
    if (range.min == range.max && number != (double)range.min)
        return error_set(error, ERROR_OUT_OF_RANGE, name, "%s must be %lld", name,
                         (long long)range.min);
    if (number < (double)range.min || number > (double)range.max)
        return error_set(error, ERROR_OUT_OF_RANGE, name, "%s must be from %lld to %lld", name,
                         (long long)range.min, (long long)range.max);
    *value = (int64_t)number;
    return true;
}

bool fields_choice(const Fields *fields, Field field, const Choices *choices, int *index,
                   ApiError *error) {
    const char *text = NULL;
    if (!fields_text(fields, field, &text, error))
        return false;
    if (!text)
        return true;
    const char *name = fields_name(fields, field);
    *index = choices_index(choices, text);
    return *index >= 0 || choices_refuse(choices, name, text, ERROR_UNKNOWN_VALUE, name, error);
}

bool fields_term(const Fields *fields, Field field, const GameTerm *terms, int *index,
                 ApiError *error) {
    Choices choices;
    choices_from_terms(&choices, terms);
    return fields_choice(fields, field, &choices, index, error);
}
