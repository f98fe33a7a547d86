quarry_module(statue USES scene sketch solid)
