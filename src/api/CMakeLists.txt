# The public calls that libquarry has beyond libquarry-rock's.
quarry_module(USES api/rock jobs/rock jobs/shatter jobs/statue)
quarry_shared_library(quarry_shared quarry quarry api api_rock)
