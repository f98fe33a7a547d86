# The public calls that need no files or GL: all of libquarry-rock, and a part of libquarry.
quarry_module(USES geometry/boolean geometry/shatter rock/asset)
quarry_shared_library(quarry_rock_shared quarry-rock rock api_rock)
target_sources(quarry_rock_shared PRIVATE alone/shatter.c)
