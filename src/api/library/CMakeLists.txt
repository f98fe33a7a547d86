# The public calls that libquarry has beyond libquarry-rock's.
quarry_module(library USES api rock_library)
quarry_shared_library(quarry_shared quarry quarry library rock_library)
