// Flags, variables and the health command, through the real binary.
#include "tests/http/client.h"
#include "tests/support/data.h"

TestSuite(http_starting, .fini = harness_finish, .timeout = 600);

Test(http_starting, the_binary_names_its_version_and_commands) {
    EXPECT_TEXT(run_tengen("--version").output, "tengen " TENGEN_VERSION "\n");
    EXPECT_IN(run_tengen("--help").output, "  serve ");
    Outcome unknown = run_tengen("srve");
    cr_expect_eq(unknown.status, 2);
    EXPECT_IN(unknown.errors, "unknown command 'srve'");
    cr_expect_eq(run_tengen("").status, 2);
}

Test(http_starting, the_manual_has_every_setting_with_its_default_and_every_metric) {
    const char *manual = keep(test_read_file(test_source_path("docs/server.md").text, NULL));
    const char *help = run_tengen("serve --help").output;
    EXPECT_IN(help, "TENGEN_PORT (0 to 65535, default 8080)");
    for (const char *line = help; (line = strstr(line, "\n  --")); line++) {
        const char *value = strstr(line, "default ") + strlen("default ");
        const char *row = text_of("| `%.*s` | ", (int)strcspn(line + 3, " "), line + 3);
        bool varies = strncmp(value, "the CPUs", 8) == 0;
        EXPECT_IN(manual, text_of("%s%.*s", row, varies ? 0 : (int)strcspn(value, ")"), value));
    }
    server_start("");
    for (const char *line = GET("/metrics").body; (line = strstr(line, "# TYPE ")); line++)
        EXPECT_IN(manual, text_of("`%.*s`", (int)strcspn(line + 7, " "), line + 7));
}

Test(http_starting, a_flag_wins_over_its_variable) {
    server_start("TENGEN_WORKERS=3 TENGEN_PORT=tcp://elsewhere TENGEN_WORKRES=secret");
    cr_expect_eq(metric("tengen_workers"), 3);
    EXPECT_TEXT(json_text(server_await_log("event", "unknown_variable"), "name"), "TENGEN_WORKRES");
    server_stop();
    server_start("TENGEN_WORKERS=3 --workers=1 --io-threads 1");
    cr_expect_eq(metric("tengen_workers"), 1);
}

Test(http_starting, a_bad_setting_is_named) {
    const struct {
        const char *words;
        int status;
        const char *message;
    } cases[] = {
        {"--workers 0", 2, "--workers must be a whole number from 1 to 1024, not '0'"},
        {"--queue 1.5", 2, "--queue must be"},
        {"--queue=", 2, "--queue must be"},
        {"--max-nodes 99999999999999999999", 2, "--max-nodes must be"},
        {"TENGEN_HASH_MB=-1", 2, "TENGEN_HASH_MB must be"},
        {"--workers", 2, "--workers needs a value"},
        {"--worker 2", 2, "unknown option '--worker'"},
        {"--log all", 2, "--log cannot be 'all'"},
        {"--cors-origins https://a.example/", 2, "--cors-origins cannot be"},
        {"--cors-origins *,https://a.example", 2, "--cors-origins cannot be"},
        {"--max-body-bytes 2000000 --max-buffered-mb 1", 2, "must fit in --max-buffered-mb"},
        {"--token-file /nonexistent", 1, "/nonexistent: No such file"},
        {text_of("--token-file %s", file_holding("\n")), 1, "the file is empty"},
        {text_of("--token-file %s", file_holding("a\nb")), 1, "one word"},
        {text_of("--token-file %s", file_holding(repeated("a", 1025))), 1, "longer than"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Outcome outcome = run_tengen(text_of("serve --port 0 %s", cases[i].words));
        cr_expect_eq(outcome.status, cases[i].status, "%s", cases[i].words);
        EXPECT_IN(outcome.errors, cases[i].message);
    }
}

Test(http_starting, a_second_server_cannot_share_the_port) {
    server_start("");
    Outcome outcome = run_tengen(text_of("serve --port %d", server_port()));
    cr_expect_eq(outcome.status, 1);
    EXPECT_IN(outcome.errors, "Address already in use");
}

Test(http_starting, health_tells_a_server_that_answers_from_one_that_does_not) {
    server_start("--max-connections 1 --request-timeout-ms 60000");
    const char *command = text_of("health TENGEN_HOST=0.0.0.0 TENGEN_PORT=%d", server_port());
    cr_expect_eq(run_tengen(command).status, 0);
    int blocker = raw_post("/v1/analyze", ENDLESS_STREAM);
    raw_await(blocker, "event: progress");
    Outcome outcome = run_tengen(command);
    cr_expect_eq(outcome.status, 1);
    EXPECT_IN(outcome.errors, "no answer");
    close(blocker);
}
