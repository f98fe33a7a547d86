quarry_module(USES statue/figure statue/trace/silhouette)
