#include "server/http/target.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *target_origin_form(const char *target) {
    if (strncasecmp(target, "http://", strlen("http://")) != 0 &&
        strncasecmp(target, "https://", strlen("https://")) != 0)
        return target;
    const char *authority = strchr(target, ':') + strlen("://");
    return authority + strcspn(authority, "/?");
}

size_t target_unescape(void *closure, struct MHD_Connection *http, char *text) {
    (void)closure, (void)http;
    char *out = text;
    for (const char *in = text; *in; out++) {
        if (in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += strlen("%XX");
        } else {
            *out = *in++;
        }
    }
    *out = '\0';
    return (size_t)(out - text);
}
