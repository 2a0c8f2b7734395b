// What is checked while a request comes in, before the API sees it.
#pragma once

#include "server/http/exchange.h"

// Sets `exchange->refusal` if the headers alone decide it. True if the refusal should go out at
// once, which ends the connection; otherwise it waits until the body has gone by.
bool intake_check_headers(Exchange *exchange, const char *version);

// Keeps the next piece of the body, or drops it after a refusal. False when so much has been
// dropped that the connection should be too.
bool intake_add_body(Exchange *exchange, const char *data, size_t length);

// Fills `exchange->request`. False when out of memory.
bool intake_gather(Exchange *exchange);
