quarry_module(USES system LINKS resolv)
