/* Builds the hierarchy top down with the binned surface area heuristic (Wald, "On fast Construction
 * of SAH-based Bounding Volume Hierarchies"). How the work is shared depends on the mesh alone. */
#include "geometry/rays/bvh.h"

#include "base/memory.h"

#include <stdatomic.h>

enum {
    BINS = 16,
    LEAF_SIZE = 4,
    /* A larger range is binned from a sample, which picks nearly the same plane. */
    MOST_SAMPLES = 256,
    /* A range of up to this many triangles is one thread's task. */
    TASK_SIZE = 8192,
    /* Between batches, and ranges of as many triangles, the caller may cancel. */
    TASKS_IN_BATCH = 128,
};

typedef struct {
    quarry_float4 min, max;
} aabb;

typedef struct {
    aabb bounds, centres; /* centres are doubled: min + max */
    uint32_t start, count;
} range;

/* A range that becomes the child in `lane` of `parent`, and the nodes that it has grown. Until the
 * leaves are filled, a leaf child holds the start of its range. */
typedef struct {
    range range;
    uint32_t parent;
    int lane, depth;
    quarry_bvh_node *nodes;
    size_t node_count, node_capacity, leaf_count;
    size_t first_node, first_leaf;
} subtree;

typedef struct {
    const quarry_mesh *mesh;
    quarry_job *job;
    aabb *boxes;         /* reordered as ranges are split */
    uint32_t *triangles; /* beside the boxes; QUARRY_LEAF marks the last of a leaf */
    subtree top, *tasks;
    size_t task_count, task_capacity;
} builder;

static aabb empty(void) {
    return (aabb){quarry_fill4(INFINITY), quarry_fill4(-INFINITY)};
}

static aabb merged(aabb a, aabb b) {
    return (aabb){quarry_min4(a.min, b.min), quarry_max4(a.max, b.max)};
}

static float half_area(aabb box) {
    quarry_float4 size = box.max - box.min;
    return size[0] * (size[1] + size[2]) + size[1] * size[2];
}

static inline void include(range *into, aabb box) {
    quarry_float4 centre = box.min + box.max;
    into->bounds = merged(into->bounds, box);
    into->centres = merged(into->centres, (aabb){centre, centre});
}

static range measured(const builder *build, uint32_t start, uint32_t count) {
    range result = {empty(), empty(), start, count};
    for (uint32_t i = start; i < start + count; i++)
        include(&result, build->boxes[i]);
    return result;
}

/* Triangles whose doubled centre is below `position` go left. The axis is -1 if none is found. */
typedef struct {
    int axis;
    float position;
} plane;

static plane choose_plane(const builder *build, const range *whole) {
    int bins = whole->count < 2 * BINS ? (int)whole->count / 4 + 3 : BINS;
    aabb boxes[3][BINS];
    uint32_t counts[3][BINS] = {0}, total = 0;
    for (int bin = 0; bin < bins; bin++)
        boxes[0][bin] = boxes[1][bin] = boxes[2][bin] = empty();
    quarry_float4 extent = whole->centres.max - whole->centres.min;
    quarry_float4 scale = (float)bins / quarry_max4(extent, quarry_fill4(1e-30f));
    /* An odd stride does not fall into step with the pairs of triangles that quads make. */
    uint32_t stride = whole->count / MOST_SAMPLES | 1;
    for (uint32_t i = 0; i < whole->count; i += stride, total++) {
        aabb box = build->boxes[whole->start + i];
        quarry_float4 place = (box.min + box.max - whole->centres.min) * scale;
        quarry_mask4 bin =
            __builtin_convertvector(quarry_min4(place, quarry_fill4(bins - 1)), quarry_mask4);
        for (int axis = 0; axis < 3; axis++) {
            boxes[axis][bin[axis]] = merged(boxes[axis][bin[axis]], box);
            counts[axis][bin[axis]]++;
        }
    }

    plane best = {.axis = -1};
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float right_areas[BINS];
        aabb side = empty();
        for (int bin = bins - 1; bin > 0; bin--) {
            side = merged(side, boxes[axis][bin]);
            right_areas[bin] = half_area(side);
        }
        side = empty();
        uint32_t left = 0;
        for (int bin = 1; bin < bins; bin++) {
            side = merged(side, boxes[axis][bin - 1]);
            left += counts[axis][bin - 1];
            /* A leaf costs the same however full it is. */
            uint32_t left_leaves = (left + LEAF_SIZE - 1) / LEAF_SIZE;
            uint32_t right_leaves = (total - left + LEAF_SIZE - 1) / LEAF_SIZE;
            float cost = half_area(side) * left_leaves + right_areas[bin] * right_leaves;
            if (left > 0 && left < total && cost < least) {
                least = cost;
                best = (plane){axis, whole->centres.min[axis] + bin / scale[axis]};
            }
        }
    }
    return best;
}

/* Returns how many went left. It has no branch that depends on the data. */
static uint32_t partition(const builder *build, const range *whole, plane cut) {
    aabb *boxes = build->boxes + whole->start;
    uint32_t *triangles = build->triangles + whole->start, left = 0;
    for (uint32_t i = 0, count = whole->count; i < count; i++) {
        bool goes_left = boxes[i].min[cut.axis] + boxes[i].max[cut.axis] < cut.position;
        aabb box = boxes[i];
        uint32_t triangle = triangles[i];
        boxes[i] = boxes[left];
        triangles[i] = triangles[left];
        boxes[left] = box;
        triangles[left] = triangle;
        left += goes_left;
    }
    return left;
}

/* Splits the largest part until there are four, or only leaves. Returns how many there are. */
static int split(const builder *build, range whole, int depth, range parts[4]) {
    bool by_area = depth < QUARRY_BVH_SAH_DEPTH;
    int count = 1;
    for (parts[0] = whole; count < 4; count++) {
        range *largest = NULL;
        for (range *part = parts; part < parts + count; part++) {
            if (part->count > LEAF_SIZE &&
                (!largest || (by_area ? half_area(part->bounds) > half_area(largest->bounds)
                                      : part->count > largest->count)))
                largest = part;
        }
        if (!largest)
            break;
        plane cut = by_area ? choose_plane(build, largest) : (plane){.axis = -1};
        uint32_t left = cut.axis < 0 ? 0 : partition(build, largest, cut);
        if (left == 0 || left == largest->count)
            left = largest->count / 2;
        parts[count] = measured(build, largest->start + left, largest->count - left);
        *largest = measured(build, largest->start, left);
    }
    return count;
}

static bool add_task(builder *build, subtree task) {
    if (!quarry_reserve(&build->tasks, &build->task_capacity, build->task_count + 1, sizeof task,
                        NULL))
        return false;
    build->tasks[build->task_count++] = task;
    return true;
}

/* Adds the range's node and all below it. The top of the tree leaves small ranges as tasks. */
static bool grow(builder *build, subtree *tree, range whole, int depth) {
    if (!quarry_reserve(&tree->nodes, &tree->node_capacity, tree->node_count + 1,
                        sizeof *tree->nodes, NULL))
        return false;
    if (whole.count > TASKS_IN_BATCH * TASK_SIZE && !quarry_progress(build->job, NULL, 0.0f))
        return false;
    size_t index = tree->node_count++;
    range parts[4];
    int count = whole.count ? split(build, whole, depth, parts) : 0;
    quarry_bvh_node node = {0};
    bool ok = true;
    for (int lane = 0; lane < 4 && ok; lane++) {
        aabb box = lane < count ? parts[lane].bounds : empty();
        for (int axis = 0; axis < 3; axis++) {
            node.bounds[0][axis][lane] = box.min[axis];
            node.bounds[1][axis][lane] = box.max[axis];
        }
        if (lane >= count)
            continue;
        range part = parts[lane];
        if (part.count <= LEAF_SIZE) {
            node.children[lane] = QUARRY_LEAF | part.start;
            build->triangles[part.start + part.count - 1] |= QUARRY_LEAF;
            tree->leaf_count++;
        } else if (tree == &build->top && part.count <= TASK_SIZE) {
            ok = add_task(
                build, (subtree){.range = part, .parent = index, .lane = lane, .depth = depth + 1});
        } else {
            node.children[lane] = (uint32_t)tree->node_count;
            ok = grow(build, tree, part, depth + 1);
        }
    }
    tree->nodes[index] = node;
    return ok;
}

static void fill_leaf(quarry_bvh_leaf *leaf, const quarry_mesh *mesh, const uint32_t *triangles) {
    bool ended = false;
    for (int lane = 0; lane < 4; lane++) {
        uint32_t triangle = triangles[ended ? 0 : lane] & ~QUARRY_LEAF;
        leaf->triangles[lane] = ended ? QUARRY_NO_INDEX : triangle;
        ended = ended || triangles[lane] & QUARRY_LEAF;
        for (int corner = 0; corner < 3; corner++) {
            vec3s position = quarry_mesh_corner(mesh, triangle, corner);
            for (int axis = 0; axis < 3; axis++)
                leaf->corners[corner][axis][lane] = position.raw[axis];
        }
    }
}

/* Moves the subtree's nodes to their place in the whole, and fills its leaves. */
static void place(quarry_rays *rays, const builder *build, const subtree *tree) {
    size_t leaf = tree->first_leaf;
    for (size_t i = 0; i < tree->node_count; i++) {
        quarry_bvh_node *node = &rays->nodes[tree->first_node + i];
        *node = tree->nodes[i];
        for (uint32_t *child = node->children; child < node->children + 4; child++) {
            if (*child & QUARRY_LEAF) {
                fill_leaf(&rays->leaves[leaf], build->mesh,
                          build->triangles + (*child & ~QUARRY_LEAF));
                *child = QUARRY_LEAF | (uint32_t)leaf++;
            } else if (*child) {
                *child += (uint32_t)tree->first_node;
            }
        }
    }
}

/* Returns how many triangles it kept: those whose coordinates can be added without overflow. */
static uint32_t box_triangles(builder *build) {
    const float largest = 1e37f;
    uint32_t count = 0;
    for (size_t triangle = 0; triangle < build->mesh->triangle_count; triangle++) {
        aabb box = empty();
        unsigned finite = 15;
        for (int corner = 0; corner < 3; corner++) {
            vec3s position = quarry_mesh_corner(build->mesh, triangle, corner);
            quarry_float4 point = {position.x, position.y, position.z, 0.0f};
            finite &= quarry_bits4(quarry_abs4(point) < largest);
            box = merged(box, (aabb){point, point});
        }
        build->boxes[count] = box;
        build->triangles[count] = (uint32_t)triangle;
        count += finite == 15;
    }
    return count;
}

static bool grow_tasks(builder *build, quarry_job *job) {
    atomic_bool ok = true;
    for (size_t first = 0; ok && first < build->task_count; first += TASKS_IN_BATCH) {
        size_t end =
            first + TASKS_IN_BATCH < build->task_count ? first + TASKS_IN_BATCH : build->task_count;
#pragma omp parallel for schedule(dynamic) if (end > 4) num_threads(quarry_threads(job))
        for (size_t i = first; i < end; i++)
            if (ok && !grow(build, &build->tasks[i], build->tasks[i].range, build->tasks[i].depth))
                ok = false;
        ok = ok && (build->task_count < TASKS_IN_BATCH || quarry_progress(job, NULL, 0.0f));
    }
    return ok;
}

static bool build_tree(quarry_rays *rays, builder *build, quarry_job *job) {
    range whole = measured(build, 0, box_triangles(build));
    for (int axis = 0; axis < 3; axis++) {
        rays->bounds.min.raw[axis] = whole.count ? whole.bounds.min[axis] : 0.0f;
        rays->bounds.max.raw[axis] = whole.count ? whole.bounds.max[axis] : 0.0f;
    }
    if (!grow(build, &build->top, whole, 0) || !grow_tasks(build, job))
        return job->status != QUARRY_CANCELLED && quarry_fail_memory(job);

    /* The boxes make room for the leaves. */
    quarry_free(build->boxes);
    build->boxes = NULL;
    rays->node_count = build->top.node_count;
    rays->leaf_count = build->top.leaf_count;
    for (size_t i = 0; i < build->task_count; i++) {
        subtree *task = &build->tasks[i];
        task->first_node = rays->node_count;
        task->first_leaf = rays->leaf_count;
        rays->node_count += task->node_count;
        rays->leaf_count += task->leaf_count;
    }
    rays->nodes = quarry_alloc(rays->node_count, sizeof *rays->nodes, job);
    rays->leaves = rays->nodes ? quarry_alloc(rays->leaf_count, sizeof *rays->leaves, job) : NULL;
    if (!rays->leaves)
        return false;
    place(rays, build, &build->top);
#pragma omp parallel for schedule(dynamic) if (whole.count > TASK_SIZE)                            \
    num_threads(quarry_threads(job))
    for (size_t i = 0; i < build->task_count; i++) {
        const subtree *task = &build->tasks[i];
        place(rays, build, task);
        rays->nodes[task->parent].children[task->lane] = (uint32_t)task->first_node;
    }
    return true;
}

quarry_rays *quarry_rays_create(const quarry_mesh *mesh, quarry_job *job) {
    builder build = {.mesh = mesh, .job = job};
    quarry_rays *rays = quarry_alloc(1, sizeof *rays, job);
    bool ok = rays &&
              (build.boxes = quarry_alloc(mesh->triangle_count, sizeof *build.boxes, job)) &&
              (build.triangles = quarry_alloc(mesh->triangle_count, sizeof(uint32_t), job)) &&
              build_tree(rays, &build, job);
    for (size_t i = 0; i < build.task_count; i++)
        quarry_free(build.tasks[i].nodes);
    quarry_free(build.tasks);
    quarry_free(build.top.nodes);
    quarry_free(build.triangles);
    quarry_free(build.boxes);
    if (ok)
        return rays;
    quarry_rays_free(rays);
    return NULL;
}

void quarry_rays_free(quarry_rays *rays) {
    if (!rays)
        return;
    quarry_free(rays->nodes);
    quarry_free(rays->leaves);
    quarry_free(rays);
}
