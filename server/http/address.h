// Hosts and ports, to and from sockets.
#pragma once

#include <netinet/in.h>
#include <stdint.h>
#include <sys/socket.h>

enum { ADDRESS_URL_BYTES = INET6_ADDRSTRLEN + 16 };

// Each returns a socket, or -1 with `*problem` set.
int address_listen(const char *host, int64_t port, const char **problem);
// Connecting, and each later read and write, gives up after `timeout_seconds`.
int address_connect(const char *host, int64_t port, int timeout_seconds, const char **problem);

typedef union {
    struct sockaddr_in6 six; // the largest comes first, so that {0} clears it all
    struct sockaddr_in four;
    struct sockaddr any;
} Address;

void address_host(const Address *address, char host[INET6_ADDRSTRLEN]);
// Who a request is from, as a number: the peer, given as address_host writes it. A peer on a
// private network may be a proxy, and is believed about the last address of `forwarded_for`, which
// may be NULL. An IPv6 network of 64 bits is one client.
uint64_t address_client(const char *peer, const char *forwarded_for);

// Where a listening socket can be reached, such as "http://127.0.0.1:8080".
void address_url(int listener, char url[ADDRESS_URL_BYTES]);
