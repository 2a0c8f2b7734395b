#include "server/http/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Of an answer, in the kernel. It would otherwise take megabytes for each client that does not
// read, and they count against a container's memory.
enum { UNSENT_BYTES = 64 << 10 };

typedef bool Attach(int socket, const struct addrinfo *address, int parameter);

// SO_REUSEADDR lets a restart bind at once. SO_REUSEPORT stays off, or a second server would share
// the port without a word.
static bool attach_listener(int socket, const struct addrinfo *address, int backlog) {
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return bind(socket, address->ai_addr, address->ai_addrlen) == 0 && listen(socket, backlog) == 0;
}

static bool attach_client(int socket, const struct addrinfo *address, int timeout_seconds) {
    struct timeval timeout = {.tv_sec = timeout_seconds};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    return connect(socket, address->ai_addr, address->ai_addrlen) == 0;
}

static int open_socket(const char *host, int64_t port, int flags, Attach *attach, int parameter,
                       const char **problem) {
    char service[8];
    snprintf(service, sizeof service, "%d", (int)port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, service, &hints, &found);
    if (failure) {
        *problem = gai_strerror(failure);
        return -1;
    }
    int opened = -1;
    for (const struct addrinfo *address = found; address; address = address->ai_next) {
        opened = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
        if (opened >= 0 && attach(opened, address, parameter))
            break;
        failure = errno;
        *problem = strerror(failure);
        if (opened >= 0)
            close(opened);
        opened = -1;
        if (failure == EADDRINUSE) // the name's other address would hide the clash
            break;
    }
    freeaddrinfo(found);
    return opened;
}

int address_listen(const char *host, int64_t port, const char **problem) {
    return open_socket(host, port, SOCK_NONBLOCK, attach_listener, SOMAXCONN, problem);
}

int address_connect(const char *host, int64_t port, int timeout_seconds, const char **problem) {
    return open_socket(host, port, 0, attach_client, timeout_seconds, problem);
}

void address_host(const Address *address, char host[INET6_ADDRSTRLEN]) {
    const struct in6_addr *six = &address->six.sin6_addr;
    if (address->any.sa_family == AF_INET)
        inet_ntop(AF_INET, &address->four.sin_addr, host, INET_ADDRSTRLEN);
    else if (IN6_IS_ADDR_V4MAPPED(six))
        inet_ntop(AF_INET, &six->s6_addr[12], host, INET_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, six, host, INET6_ADDRSTRLEN);
}

// IPv4 becomes a mapped address.
static bool parse_host(const char *text, struct in6_addr *address) {
    *address = (struct in6_addr){.s6_addr = {[10] = 0xff, [11] = 0xff}};
    return inet_pton(AF_INET, text, &address->s6_addr[12]) == 1 ||
           inet_pton(AF_INET6, text, address) == 1;
}

static bool is_private(const struct in6_addr *address) {
    const uint8_t *four = &address->s6_addr[12];
    if (!IN6_IS_ADDR_V4MAPPED(address))
        return IN6_IS_ADDR_LOOPBACK(address) || (address->s6_addr[0] & 0xfe) == 0xfc;
    return four[0] == 127 || four[0] == 10 || (four[0] == 172 && (four[1] & 0xf0) == 16) ||
           (four[0] == 192 && four[1] == 168) || (four[0] == 100 && (four[1] & 0xc0) == 64);
}

uint64_t address_client(const char *peer, const char *forwarded_for) {
    struct in6_addr address, forwarded;
    if (parse_host(peer, &address) && forwarded_for && is_private(&address)) {
        const char *comma = strrchr(forwarded_for, ',');
        const char *last = comma ? comma + 1 : forwarded_for;
        if (parse_host(last + strspn(last, " \t"), &forwarded))
            address = forwarded;
    }
    uint64_t client;
    memcpy(&client, &address.s6_addr[IN6_IS_ADDR_V4MAPPED(&address) ? 8 : 0], sizeof client);
    return client;
}

void address_url(int listener, char url[ADDRESS_URL_BYTES]) {
    Address address = {0};
    getsockname(listener, &address.any, &(socklen_t){sizeof address});
    char host[INET6_ADDRSTRLEN] = "";
    address_host(&address, host);
    unsigned port = ntohs(address.four.sin_port); // both families keep it in the same place
    snprintf(url, ADDRESS_URL_BYTES, strchr(host, ':') ? "http://[%s]:%u" : "http://%s:%u", host,
             port);
}
