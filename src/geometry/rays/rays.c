#include "geometry/rays/rays.h"

#include "base/random.h"

#if QUARRY_EMBREE == 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <stdio.h>
#include <string.h>

struct quarry_rays {
    RTCDevice device;
    RTCScene scene;
};

static void add_triangles(quarry_rays *rays, const quarry_mesh *mesh) {
    RTCGeometry geometry = rtcNewGeometry(rays->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!geometry)
        return;
    size_t triangle_size = 3 * sizeof *mesh->indices;
    void *positions = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                              RTC_FORMAT_FLOAT3, sizeof(vec3s), mesh->vertex_count);
    void *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            triangle_size, mesh->triangle_count);
    if (positions && indices) {
        memcpy(positions, mesh->positions, mesh->vertex_count * sizeof(vec3s));
        memcpy(indices, mesh->indices, mesh->triangle_count * triangle_size);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(rays->scene, geometry);
    }
    rtcReleaseGeometry(geometry);
}

quarry_rays *quarry_rays_create(const quarry_mesh *mesh, quarry_job *job) {
    quarry_rays *rays = quarry_alloc(1, sizeof *rays, job);
    if (!rays)
        return NULL;
    char settings[32];
    snprintf(settings, sizeof settings, "threads=%d", quarry_threads(job));
    rays->device = rtcNewDevice(settings);
    rays->scene = rays->device ? rtcNewScene(rays->device) : NULL;
    if (rays->scene) {
        /* Without this a ray can slip between two triangles that share an edge. */
        rtcSetSceneFlags(rays->scene, RTC_SCENE_FLAG_ROBUST);
        if (mesh->triangle_count > 0)
            add_triangles(rays, mesh);
        rtcCommitScene(rays->scene);
    }

    enum RTCError error = rtcGetDeviceError(rays->device);
    if (rays->scene && error == RTC_ERROR_NONE)
        return rays;
    quarry_rays_free(rays);
    if (error == RTC_ERROR_OUT_OF_MEMORY)
        quarry_fail_memory(job);
    else
        quarry_fail(job, QUARRY_UNSUPPORTED, "Embree can't trace rays here (its error %d)", error);
    return NULL;
}

void quarry_rays_free(quarry_rays *rays) {
    if (!rays)
        return;
    if (rays->scene)
        rtcReleaseScene(rays->scene);
    if (rays->device)
        rtcReleaseDevice(rays->device);
    quarry_free(rays);
}

static struct RTCRay ray_from(vec3s origin, vec3s direction, float reach) {
    return (struct RTCRay){
        .org_x = origin.x,
        .org_y = origin.y,
        .org_z = origin.z,
        .dir_x = direction.x,
        .dir_y = direction.y,
        .dir_z = direction.z,
        .tfar = reach,
        .mask = UINT32_MAX,
    };
}

quarry_hit quarry_rays_hit(const quarry_rays *rays, vec3s origin, vec3s direction, float reach) {
    struct RTCRayHit query = {.ray = ray_from(origin, direction, reach),
                              .hit.geomID = RTC_INVALID_GEOMETRY_ID};
#if QUARRY_EMBREE == 4
    rtcIntersect1(rays->scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(rays->scene, &context, &query);
#endif
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return (quarry_hit){.triangle = QUARRY_NO_INDEX, .distance = INFINITY};
    vec3s normal = quarry_vec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z);
    return (quarry_hit){query.hit.primID, query.ray.tfar, query.hit.u, query.hit.v,
                        glms_vec3_dot(normal, direction) > 0.0f};
}

bool quarry_rays_blocked(const quarry_rays *rays, vec3s origin, vec3s direction, float reach) {
    struct RTCRay ray = ray_from(origin, direction, reach);
#if QUARRY_EMBREE == 4
    rtcOccluded1(rays->scene, &ray, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(rays->scene, &context, &ray);
#endif
    return ray.tfar < 0.0f;
}

vec3s quarry_cosine_direction(vec3s normal, int index, int count, float turn) {
    const float golden_turn = 0.381966f;
    float spread = ((float)index + 0.5f) / (float)count;
    float radius = sqrtf(spread);
    float angle = 2.0f * GLM_PIf * ((float)index * golden_turn + turn);

    /* Duff and others, "Building an Orthonormal Basis, Revisited". */
    float sign = copysignf(1.0f, normal.z);
    float a = -1.0f / (sign + normal.z);
    float b = normal.x * normal.y * a;
    vec3s first = quarry_vec3(1.0f + sign * normal.x * normal.x * a, sign * b, -sign * normal.x);
    vec3s second = quarry_vec3(b, sign + normal.y * normal.y * a, -normal.y);

    vec3s direction = glms_vec3_scale(normal, sqrtf(1.0f - spread));
    direction = quarry_along(direction, first, radius * cosf(angle));
    return quarry_along(direction, second, radius * sinf(angle));
}

vec3s quarry_point_on(const quarry_mesh *mesh, uint32_t triangle, uint32_t seed) {
    float across = sqrtf(quarry_hash_unit(quarry_hash(seed)));
    float along = quarry_hash_unit(quarry_hash(~seed));
    vec3s far = glms_vec3_lerp(quarry_mesh_corner(mesh, triangle, 1),
                               quarry_mesh_corner(mesh, triangle, 2), along);
    return glms_vec3_lerp(quarry_mesh_corner(mesh, triangle, 0), far, across);
}
