#include "formats/gltf/copyright.h"

#include "formats/gltf/private.h"

bool quarry_copy_notice(char **notice, quarry_span text, quarry_job *job) {
    *notice = text.size > 0 ? quarry_alloc(text.size + 1, 1, job) : NULL;
    if (*notice)
        memcpy(*notice, text.data, text.size);
    return *notice || text.size == 0;
}

bool quarry_gltf_copyright(char **notice, const quarry_gltf *gltf, quarry_job *job) {
    const char *text = quarry_gltf_text_at(json_object_get(gltf->root, "asset"), "copyright");
    return quarry_copy_notice(notice, quarry_span_of_text(text), job);
}

bool quarry_glb_set_copyright(quarry_glb *glb, const char *notice, quarry_job *job) {
    return !notice || quarry_json_put(json_object_get(glb->root, "asset"), "copyright",
                                      json_string(notice), job);
}
