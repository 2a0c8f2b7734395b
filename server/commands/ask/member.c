#include "server/commands/ask/member.h"

const cJSON *member_of(const cJSON *object, const char *name) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsNull(member) ? NULL : member;
}

const char *member_text(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(member_of(object, name));
    return text ? text : "";
}

double member_number(const cJSON *object, const char *name) {
    const cJSON *member = member_of(object, name);
    return cJSON_IsNumber(member) ? member->valuedouble : 0;
}
