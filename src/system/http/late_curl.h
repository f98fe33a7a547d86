/* libcurl, loaded when it is first needed. */
#pragma once

#include "base/late.h"

#include <curl/curl.h>

#define QUARRY_CURL "libcurl.so.4"

/* The header has macros of these names. */
#undef curl_easy_setopt
#undef curl_easy_getinfo

#define curl_easy_cleanup QUARRY_LATE(QUARRY_CURL, curl_easy_cleanup)
#define curl_easy_escape QUARRY_LATE(QUARRY_CURL, curl_easy_escape)
#define curl_easy_getinfo QUARRY_LATE(QUARRY_CURL, curl_easy_getinfo)
#define curl_easy_init QUARRY_LATE(QUARRY_CURL, curl_easy_init)
#define curl_easy_perform QUARRY_LATE(QUARRY_CURL, curl_easy_perform)
#define curl_easy_setopt QUARRY_LATE(QUARRY_CURL, curl_easy_setopt)
#define curl_easy_strerror QUARRY_LATE(QUARRY_CURL, curl_easy_strerror)
#define curl_free QUARRY_LATE(QUARRY_CURL, curl_free)
#define curl_mime_addpart QUARRY_LATE(QUARRY_CURL, curl_mime_addpart)
#define curl_mime_data QUARRY_LATE(QUARRY_CURL, curl_mime_data)
#define curl_mime_filename QUARRY_LATE(QUARRY_CURL, curl_mime_filename)
#define curl_mime_free QUARRY_LATE(QUARRY_CURL, curl_mime_free)
#define curl_mime_init QUARRY_LATE(QUARRY_CURL, curl_mime_init)
#define curl_mime_name QUARRY_LATE(QUARRY_CURL, curl_mime_name)
#define curl_slist_append QUARRY_LATE(QUARRY_CURL, curl_slist_append)
#define curl_slist_free_all QUARRY_LATE(QUARRY_CURL, curl_slist_free_all)
#define curl_url QUARRY_LATE(QUARRY_CURL, curl_url)
#define curl_url_cleanup QUARRY_LATE(QUARRY_CURL, curl_url_cleanup)
#define curl_url_get QUARRY_LATE(QUARRY_CURL, curl_url_get)
#define curl_url_set QUARRY_LATE(QUARRY_CURL, curl_url_set)
