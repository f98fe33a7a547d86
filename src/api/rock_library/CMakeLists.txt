# The public calls that need no files, GL or rays: all of libquarry-rock, and a part of libquarry.
quarry_module(rock_library USES asset)
quarry_shared_library(quarry_rock_shared quarry-rock rock rock_library)
