quarry_module(USES statue/trace/align)
