#include "tools/common/go_label.h"

#include <math.h>

static bool read_number(const char **text, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool is_read = end != *text && isfinite(*number);
    *text = end;
    return is_read;
}

static bool read_bytes(const char **text, uint8_t *bytes, int count) {
    const char *digits = *text + strspn(*text, " ");
    *text = digits + strspn(digits, "0123456789abcdef");
    if (*text - digits != 2L * count)
        return false;
    memset(bytes, 0, (size_t)count);
    for (int i = 0; i < 2 * count; i++)
        bytes[i / 2] =
            (uint8_t)(16 * bytes[i / 2] + digits[i] - (digits[i] <= '9' ? '0' : 'a' - 10));
    return true;
}

bool go_label_read(const char *text, int area, GoLabel *label) {
    return text && read_number(&text, &label->komi) && read_number(&text, &label->win_rate) &&
           read_number(&text, &label->lead) && read_bytes(&text, label->policy, area + 1) &&
           read_bytes(&text, label->ownership, area);
}
