#include "server/http/metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// Finest around the default search's tenth of a second.
static const double bucket_ms[METRICS_BUCKETS] = {
    0.25, 1, 5, 10, 25, 50, 75, 100, 125, 250, 500, 1000, 2500, 5000, 10000, 30000, 100000, 300000};

void metrics_count_request(Metrics *metrics, RouteId route, int status, double duration_ms) {
    int bucket = 0;
    while (bucket < METRICS_BUCKETS && duration_ms > bucket_ms[bucket])
        bucket++;
    metrics->routes[route].by_status[status]++;
    metrics->routes[route].by_duration[bucket]++;
    metrics->routes[route].microseconds += (uint64_t)(duration_ms * 1000);
}

static void print_heading(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_requests(FILE *out, const Metrics *metrics) {
    static const char name[] = "tengen_requests_total";
    print_heading(out, name, "counter", "Requests by route and status.");
    for (RouteId route = 0; route < ROUTE_COUNT; route++) {
        for (int status = 0; status < METRICS_STATUSES; status++) {
            uint64_t count = metrics->routes[route].by_status[status];
            if (count > 0 || (status == 200 && route != ROUTE_UNKNOWN))
                fprintf(out, "%s{route=\"%s\",status=\"%d\"} %" PRIu64 "\n", name,
                        ROUTES[route].path, status, count);
        }
    }
}

static void print_durations(FILE *out, const Metrics *metrics) {
    static const char name[] = "tengen_request_duration_seconds";
    print_heading(out, name, "histogram", "From a request's first line to its answer's last byte.");
    for (RouteId route = 0; route < ROUTE_COUNT; route++) {
        const char *path = ROUTES[route].path;
        uint64_t count = 0;
        for (int bucket = 0; bucket <= METRICS_BUCKETS; bucket++) {
            char bound[16] = "+Inf";
            if (bucket < METRICS_BUCKETS)
                snprintf(bound, sizeof bound, "%g", bucket_ms[bucket] / 1000);
            count += metrics->routes[route].by_duration[bucket];
            fprintf(out, "%s_bucket{route=\"%s\",le=\"%s\"} %" PRIu64 "\n", name, path, bound,
                    count);
        }
        fprintf(out, "%s_sum{route=\"%s\"} %.6f\n", name, path,
                (double)metrics->routes[route].microseconds / 1e6);
        fprintf(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, path, count);
    }
}

static double resident_bytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file)
        return 0;
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    if (!rest)
        return 0;
    strtol(line, &rest, 10); // the virtual size comes first
    return strtod(rest, NULL) * (double)sysconf(_SC_PAGESIZE);
}

static void print_readings(FILE *out, const Metrics *metrics, const Readings *now) {
    const struct {
        const char *name, *type;
        double value;
        const char *help;
    } rows[] = {
        {"tengen_workers", "gauge", now->load.workers, "Threads that search."},
        {"tengen_workers_busy", "gauge", now->load.busy_workers, "Workers running a request."},
        {"tengen_workers_helping", "gauge", now->load.helping_workers,
         "Workers lent to another worker's search until a request needs them."},
        {"tengen_queue_depth", "gauge", now->load.waiting_jobs,
         "Requests with a search that waits to begin."},
        {"tengen_searches_paused", "gauge", now->load.paused_steps,
         "Searches that have begun, and wait for their next turn on a worker."},
        {"tengen_nodes_total", "counter", (double)metrics->nodes, "Nodes searched."},
        {"tengen_connections", "gauge", now->connections, "Open connections."},
        {"tengen_connection_timeouts_total", "counter", (double)now->timed_out_connections,
         "Connections closed by a deadline."},
        {"tengen_connection_evictions_total", "counter", (double)now->evicted_connections,
         "Stalled or idle connections closed to make room."},
        {"tengen_buffered_bytes", "gauge", (double)now->buffered_bytes,
         "Memory that requests and their answers hold."},
        {"tengen_dropped_events_total", "counter", (double)metrics->dropped_events,
         "Progress events that a slow reader missed."},
        {"tengen_dropped_log_lines_total", "counter", (double)now->dropped_log_lines,
         "Log lines that standard output did not take."},
        {"process_cpu_seconds_total", "counter", (double)clock() / CLOCKS_PER_SEC,
         "User and system CPU time."},
        {"process_resident_memory_bytes", "gauge", resident_bytes(), "Resident memory."},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        print_heading(out, rows[i].name, rows[i].type, rows[i].help);
        fprintf(out, "%s %.16g\n", rows[i].name, rows[i].value);
    }
}

char *metrics_render(const Metrics *metrics, const Readings *readings, size_t *length) {
    char *text = NULL;
    FILE *out = open_memstream(&text, length);
    if (!out)
        return NULL;
    print_heading(out, "tengen_build_info", "gauge", "Always 1; the label is the version.");
    fputs("tengen_build_info{version=\"" TENGEN_VERSION "\"} 1\n", out);
    print_requests(out, metrics);
    print_durations(out, metrics);
    print_readings(out, metrics, readings);
    bool failed = ferror(out);
    if (fclose(out) == 0 && !failed)
        return text;
    free(text);
    return NULL;
}
