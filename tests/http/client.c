#include "tests/http/client.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/api.h"
#include "server/http/address.h"
#include "server/http/bytes.h"

static size_t collect(char *data, size_t size, size_t count, void *bytes) {
    return bytes_append(bytes, data, size * count) ? size * count : 0;
}

static const char *kept(Bytes bytes) {
    return bytes.data ? keep(bytes.data) : "";
}

Reply http_send(Request request) {
    CURL *curl = request.session ? request.session : curl_easy_init();
    struct curl_slist *headers = NULL;
    for (size_t i = 0; i < sizeof request.headers / sizeof *request.headers; i++)
        if (request.headers[i])
            headers = curl_slist_append(headers, request.headers[i]);
    Bytes head = {0};
    Bytes body = {0};
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL,
                     text_of("http://127.0.0.1:%d%s", server_port(), request.path));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, 5L * PATIENCE_MS);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &head);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
    if (request.body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body);
    if (request.method && strcmp(request.method, "HEAD") == 0)
        curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    else
        curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method);

    CURLcode error = curl_easy_perform(curl);
    long status = 0;
    long connects = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_NUM_CONNECTS, &connects);
    curl_slist_free_all(headers);
    if (!request.session)
        curl_easy_cleanup(curl);
    const char *text = kept(body);
    return (Reply){error ? 0 : (int)status, error, kept(head), text, json_of(text), connects > 0};
}

const char *header_of(Reply reply, const char *name) {
    const char *line = strcasestr(reply.head, text_of("\r\n%s: ", name));
    const char *value = line ? strchr(line, ' ') + 1 : "";
    return text_of("%.*s", (int)strcspn(value, "\r"), value);
}

const char *batch_of(const char *request, int count) {
    return text_of("{\"requests\":[%s%s]}", repeated(text_of("%s,", request), count - 1), request);
}

const char *padded(const char *json) {
    return text_of("%s%*s", json, API_LIGHT_BODY_BYTES, "");
}

int raw_open(const char *text) {
    const char *problem = "";
    int socket = address_connect("127.0.0.1", server_port(), PATIENCE_MS / 1000, &problem);
    if (socket < 0) // not an assertion, which only the test's own thread may make
        fprintf(stderr, "cannot connect: %s\n", problem);
    raw_send(socket, text);
    return socket;
}

void raw_send(int socket, const char *text) {
    send(socket, text, strlen(text), MSG_NOSIGNAL);
}

int raw_post(const char *path, const char *body) {
    return raw_open(text_of("POST %s HTTP/1.1\r\nHost: test\r\nConnection: close\r\n"
                            "Content-Length: %zu\r\n\r\n%s",
                            path, strlen(body), body));
}

static ssize_t receive(int socket, Bytes *input) {
    char block[1 << 14];
    ssize_t length = recv(socket, block, sizeof block, 0);
    if (length > 0)
        bytes_append(input, block, (size_t)length);
    return length;
}

Reply raw_reply(int socket) {
    Bytes input = {0};
    ssize_t length = 1;
    while (length > 0)
        length = receive(socket, &input);
    close(socket);
    Reply reply = {.error = length < 0 ? CURLE_RECV_ERROR : CURLE_OK, .head = kept(input)};
    const char *gap = strstr(reply.head, "\r\n\r\n");
    reply.status = gap && length == 0 ? (int)strtol(strchr(reply.head, ' '), NULL, 10) : 0;
    reply.body = gap ? gap + 4 : "";
    reply.json = json_of(reply.body);
    return reply;
}

bool raw_has_input(int socket, int timeout_ms) {
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, timeout_ms) > 0;
}

void raw_await(int socket, const char *text) {
    Bytes input = {0};
    while (!input.data || !strstr(input.data, text))
        if (receive(socket, &input) <= 0)
            cr_assert_fail("no '%s' in: %s", text, kept(input));
    bytes_clear(&input);
}

double metric(const char *series) {
    const char *line = strstr(GET("/metrics").body, text_of("\n%s ", series));
    return line ? strtod(line + strlen(series) + 1, NULL) : -1;
}

void await_metric(const char *series, double value) {
    for (double end_ms = clock_now_ms() + PATIENCE_MS; clock_now_ms() < end_ms; clock_sleep_ms(20))
        if (metric(series) == value)
            return;
    cr_assert_fail("%s stays at %g, not %g", series, metric(series), value);
}
