/* Declares a function that web/node gives to the WebAssembly command. Unless it says otherwise,
 * such a function returns a negative errno for a failure. */
#pragma once

#define QUARRY_HOST_CALL(name) __attribute__((import_module("quarry"), import_name(#name)))
