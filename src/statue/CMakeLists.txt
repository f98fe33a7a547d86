quarry_module(statue USES image scene sketch solid)
