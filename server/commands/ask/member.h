// Members of an answer. A missing or null one is NULL, "" or 0.
#pragma once

#include <cjson/cJSON.h>

const cJSON *member_of(const cJSON *object, const char *name);
const char *member_text(const cJSON *object, const char *name);
double member_number(const cJSON *object, const char *name);
