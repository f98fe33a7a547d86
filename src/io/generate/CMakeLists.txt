# A target of its own, so that only what calls a server links libcurl.
quarry_module(generate USES io PACKAGES libcurl jansson)
