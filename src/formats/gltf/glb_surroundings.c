#include "formats/gltf/glb_surroundings.h"

#include "formats/gltf/glb_lines.h"
#include "formats/gltf/json_walk.h"
#include "formats/gltf/private.h"

static bool append(json_t *array, json_t *item, quarry_job *job) {
    return json_array_append_new(array, item) == 0 || quarry_fail_memory(job);
}

typedef struct {
    quarry_glb *glb;
    quarry_job *job;
} extension_sifter;

static bool is_no_texture(void *user, json_t *object, const char *key, json_t *value) {
    (void)user, (void)object;
    return !quarry_is_texture_info(key, value);
}

/* Drops the extensions that may name things of the old file by number, and declares the others. */
static bool sift_extensions(void *user, json_t *object, const char *key, json_t *members) {
    (void)object;
    const extension_sifter *self = user;
    json_t *extensions = strcmp(key, "extensions") == 0 ? members : NULL, *value;
    const char *name;
    void *next;
    bool ok = true;
    json_object_foreach_safe(extensions, next, name, value) {
        if (!quarry_has_whole_number("", value) && quarry_json_walk(value, is_no_texture, NULL)) {
            ok = ok && quarry_glb_declare(self->glb, name, false, self->job);
            continue;
        }
        quarry_warn(
            self->job,
            "going on without the %.100s of a camera or a light, which Quarry can't rewrite", name);
        json_object_del(extensions, name);
    }
    return ok;
}

static bool add_fixture(quarry_glb *glb, json_t *node, json_t *lights, quarry_job *job) {
    json_t *camera = json_object_get(node, "camera"), *light = json_object_get(node, "light");
    if (!quarry_json_walk(node, sift_extensions, &(extension_sifter){glb, job}))
        return false;
    int index = camera ? quarry_glb_add(glb, "cameras", json_incref(camera), job) : 0;
    bool ok =
        index >= 0 && (!camera || quarry_json_put(node, "camera", json_integer(index), job)) &&
        (!light ||
         (quarry_json_put(
              node, "extensions",
              json_pack("{s:{s:i}}", QUARRY_LIGHTS, "light", (int)json_array_size(lights)), job) &&
          append(lights, json_incref(light), job)));
    json_object_del(node, "light");
    return ok && quarry_glb_add(glb, "nodes", json_incref(node), job) >= 0;
}

static bool add_fixtures(quarry_glb *glb, const char *text, quarry_job *job) {
    json_t *nodes = json_loads(text, JSON_ALLOW_NUL, NULL), *lights = json_array();
    bool ok = nodes || quarry_fail_memory(job);
    for (size_t i = 0; ok && i < json_array_size(nodes); i++)
        ok = add_fixture(glb, json_array_get(nodes, i), lights, job);
    if (ok && json_array_size(lights) > 0)
        ok = quarry_glb_declare(glb, QUARRY_LIGHTS, false, job) &&
             quarry_json_merge(
                 &glb->root,
                 json_pack("{s:{s:{s:O}}}", "extensions", QUARRY_LIGHTS, "lights", lights), job);
    json_decref(nodes);
    json_decref(lights);
    return ok;
}

static bool add_comments(quarry_glb *glb, const quarry_annex *annex, quarry_job *job) {
    json_t *list = json_array();
    bool ok = true;
    for (const char *text = NULL; ok && (text = quarry_next_comment(annex, text));)
        ok = append(list, quarry_json_name(text), job);
    ok = ok &&
         quarry_json_merge(&glb->root,
                           json_pack("{s:{s:{s:O}}}", "asset", "extras", "comments", list), job);
    json_decref(list);
    return ok;
}

static bool add_extras(quarry_glb *glb, const char *text, quarry_job *job) {
    json_t *all = json_loads(text, JSON_ALLOW_NUL, NULL);
    if (!all)
        return quarry_fail_memory(job);
    glb->scene_extras = json_incref(json_object_get(all, "scene"));
    bool ok = quarry_json_merge(&glb->root,
                                json_pack("{s:{s:O*},s:O*}", "asset", "extras",
                                          json_object_get(all, "asset"), "extras",
                                          json_object_get(all, "root")),
                                job);
    json_decref(all);
    return ok;
}

bool quarry_glb_add_surroundings(quarry_glb *glb, const quarry_annex *annex, quarry_point origin,
                                 int first_material, quarry_job *job) {
    return (annex->line_count == 0 ||
            quarry_glb_add_lines(glb, annex, origin, first_material, job)) &&
           (!annex->fixtures || add_fixtures(glb, annex->fixtures, job)) &&
           (!annex->extras || add_extras(glb, annex->extras, job)) &&
           (annex->comments.size == 0 || add_comments(glb, annex, job));
}
