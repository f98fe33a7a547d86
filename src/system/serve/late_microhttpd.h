/* libmicrohttpd, loaded when it is first needed. */
#pragma once

#include "base/late.h"

#include <microhttpd.h>

#define QUARRY_MICROHTTPD "libmicrohttpd.so.12"

#define MHD_add_response_header QUARRY_LATE(QUARRY_MICROHTTPD, MHD_add_response_header)
#define MHD_create_response_from_buffer                                                            \
    QUARRY_LATE(QUARRY_MICROHTTPD, MHD_create_response_from_buffer)
#define MHD_create_response_from_fd64 QUARRY_LATE(QUARRY_MICROHTTPD, MHD_create_response_from_fd64)
#define MHD_destroy_response QUARRY_LATE(QUARRY_MICROHTTPD, MHD_destroy_response)
#define MHD_get_daemon_info QUARRY_LATE(QUARRY_MICROHTTPD, MHD_get_daemon_info)
#define MHD_get_reason_phrase_for QUARRY_LATE(QUARRY_MICROHTTPD, MHD_get_reason_phrase_for)
#define MHD_queue_response QUARRY_LATE(QUARRY_MICROHTTPD, MHD_queue_response)
#define MHD_start_daemon QUARRY_LATE(QUARRY_MICROHTTPD, MHD_start_daemon)
#define MHD_stop_daemon QUARRY_LATE(QUARRY_MICROHTTPD, MHD_stop_daemon)
