#include "api/json_writer.h"

#include <criterion/criterion.h>
#include <stdlib.h>

TestSuite(json_writer, .timeout = 60);

static void expect_text(Json *json, const char *text) {
    Answer answer = json_answer(json, ANSWER_OK, true);
    cr_expect_str_eq(answer.body, text);
    cr_expect_eq(answer.length, strlen(text));
    free(answer.body);
}

Test(json_writer, nests_and_separates) {
    Json json = json_start();
    json_begin_list(&json, "empty");
    json_end_list(&json);
    json_begin_object(&json, "object");
    json_boolean(&json, "yes", true);
    json_text(&json, "none", NULL);
    json_end_object(&json);
    json.writer.grid(&json.writer, "grid", 2, 3, (int[]){1, 0, -20, 1101, 5, 6});
    expect_text(&json, "{\"empty\":[],\"object\":{\"yes\":true,\"none\":null},"
                       "\"grid\":[[1,0,-20],[1101,5,6]]}\n");
}

Test(json_writer, prints_numbers_exactly) {
    Json json = json_start();
    json_begin_list(&json, "n");
    json_integer(&json, NULL, INT64_MIN);
    json_integer(&json, NULL, 9007199254740993);
    const double decimals[] = {0, 1, 0.1F, 0.05, 0.00004, -0.00004, 0.99996, -7.5, 0.0102};
    for (size_t i = 0; i < sizeof decimals / sizeof *decimals; i++)
        json_decimal(&json, NULL, decimals[i]);
    json_end_list(&json);
    expect_text(&json,
                "{\"n\":[-9223372036854775808,9007199254740993,0,1,0.1,0.05,0,0,1,-7.5,0.0102]}\n");
}

Test(json_writer, keeps_any_bytes_inside_the_string) {
    Json json = json_start();
    json_text(&json, "t", "\"\\\n\r\x1b\x7f\xc2\x9b ° 五 \xff\xed\xa0\x80 \xe4\xba");
    expect_text(&json, "{\"t\":\"\\\"\\\\\\n\\u000d\\u001b\\u007f\\u009b ° 五 "
                       "\\ufffd\\ufffd\\ufffd\\ufffd \\ufffd\\ufffd\"}\n");
}
