# The public calls that need no files, GL or rays: all of libquarry-rock, and a part of libquarry.
quarry_module(USES geometry/boolean rock/asset)
quarry_shared_library(quarry_rock_shared quarry-rock rock api_rock)
