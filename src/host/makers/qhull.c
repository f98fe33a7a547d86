/* Leaves out Qhull's reports. Quarry asks for no output, and shows only the start of a complaint,
 * which has named the cause before any of these is called. */
#include <libqhull_r/libqhull_r.h>

void __wrap_qh_errprint(qhT *qh, const char *title, facetT *facet, facetT *other, ridgeT *ridge,
                        vertexT *vertex) {
}

void __wrap_qh_printfacet(qhT *qh, FILE *stream, facetT *facet) {
}

void __wrap_qh_printfacetlist(qhT *qh, facetT *list, setT *facets, boolT wants_all) {
}

void __wrap_qh_printsummary(qhT *qh, FILE *stream) {
}

void __wrap_qh_produce_output(qhT *qh) {
}
