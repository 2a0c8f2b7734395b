#include "server/http/events.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(events, .timeout = 60);

static char out[2 * EVENTS_BACKLOG_BYTES];

Test(events, they_come_out_in_order_whatever_the_reads) {
    Events events = {0};
    events_offer(&events, "progress", "{} and more", 2);
    size_t length = events_take(&events, out, 9);
    events_add(&events, "result", "[]", 2);
    length += events_take(&events, out + length, 1000);
    cr_expect_str_eq(out, "id: 1\nevent: progress\ndata: {}\n\nid: 2\nevent: result\ndata: []\n\n");
    cr_expect_eq(length, strlen(out));
    cr_expect_eq(events_take(&events, out, 1000), 0);
    bytes_clear(&events.text);
}

Test(events, a_slow_reader_loses_progress_but_not_the_result) {
    Events events = {0};
    char json[1000];
    memset(json, '1', sizeof json);
    int kept = 0;
    for (int i = 0; i < 1000; i++)
        kept += events_offer(&events, "progress", json, sizeof json);
    cr_expect(kept > 200 && kept < 300, "%d", kept);
    cr_expect(events_add(&events, "result", "{}", 2));
    events_take(&events, out, sizeof out - 1);
    cr_expect_not_null(strstr(out, "1\n\nid: 1001\nevent: result\ndata: {}\n\n"));
    cr_expect(events_offer(&events, "progress", json, sizeof json), "a reader can catch up");
    bytes_clear(&events.text);
}
