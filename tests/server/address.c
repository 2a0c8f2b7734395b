#include "server/http/address.h"

#include <criterion/criterion.h>

TestSuite(address, .timeout = 60);

Test(address, a_client_is_the_peer_unless_a_private_peer_forwards_for_another) {
    static const struct {
        const char *peer, *forwarded_for, *client;
    } cases[] = {
        {"127.0.0.1", "192.0.2.1", "192.0.2.1"},
        {"172.18.0.3", "198.51.100.9, 192.0.2.1", "192.0.2.1"},
        {"10.1.2.3", "198.51.100.9,2001:db8::1", "2001:db8::2"},
        {"fd00::1", "::ffff:192.0.2.1", "192.0.2.1"},
        {"192.168.0.1", "unknown", "192.168.0.1"},
        {"192.168.0.1", "", "192.168.0.1"},
        {"172.32.0.1", "192.0.2.1", "172.32.0.1"},
        {"2001:db8::1", "192.0.2.1", "2001:db8::1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_eq(address_client(cases[i].peer, cases[i].forwarded_for),
                     address_client(cases[i].client, NULL), "case %zu", i);
    cr_expect_neq(address_client("192.0.2.1", NULL), address_client("192.0.2.2", NULL));
    cr_expect_neq(address_client("2001:db8:0:1::", NULL), address_client("2001:db8:0:2::", NULL));
}
