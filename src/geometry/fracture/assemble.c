/* Gathers each piece's skin and walls into the mesh. */
#include "geometry/fracture/cut.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/normals.h"

/* A corner of the skin that is no vertex of the solid. */
typedef struct {
    uint32_t triangle;
    cut_corner corner;
} new_vertex;

typedef struct {
    uint32_t vertices[3]; /* the solid's, and then the new ones */
    uint32_t triangle;
} skin_triangle;

typedef struct {
    quarry_cut *cut;
    quarry_fracture *fracture;
    quarry_table names;
    CUT_ARRAY(new_vertex) vertices;
    CUT_ARRAY(skin_triangle) triangles;
    CUT_ARRAY(uint32_t) owners; /* of those triangles */
    CUT_ARRAY(cut_corner) outline;
    quarry_lists skins, sides;
    uint32_t *copies,
        *copied_for; /* each skin vertex in the last piece to use it; that, plus one */
    uint32_t *vertex_points, *first_inner_points;
    uint32_t inner_material;
    quarry_job *job;
} assembly;

static uint32_t piece_of(const quarry_cut *cut, const cut_polygon *polygon) {
    uint32_t point = cut->corners.items[polygon->first_corner].point;
    return cut->node_pieces[cut_node(cut, point, polygon->cell)];
}

/* Triangles share a new vertex only if they share the edge's own vertices, so UV seams stay. */
static bool find_vertex(assembly *parts, uint32_t *vertex, uint32_t triangle, cut_corner corner) {
    const quarry_mesh *skin = parts->cut->skin;
    const uint32_t *indices = skin->indices + 3 * (size_t)triangle;
    quarry_key name = {{corner.point}};
    for (int k = 0; k < 3; k++) {
        uint32_t a = indices[k], b = indices[(k + 1) % 3];
        if (corner.point < skin->vertex_count &&
            parts->cut->welded[3 * triangle + k] == corner.point) {
            *vertex = a;
            return true;
        }
        if (corner.sides == 1u << k)
            name = (quarry_key){{corner.point, a < b ? a : b, a < b ? b : a}};
    }
    uint32_t next = (uint32_t)(skin->vertex_count + parts->vertices.count);
    new_vertex made = {triangle, corner};
    *vertex = next;
    return quarry_table_add(&parts->names, name, vertex, parts->job) &&
           (*vertex != next || CUT_PUSH(parts->vertices, made, parts->job));
}

static bool add_triangle(assembly *parts, skin_triangle triangle, uint32_t piece) {
    return CUT_PUSH(parts->triangles, triangle, parts->job) &&
           CUT_PUSH(parts->owners, piece, parts->job);
}

/* Clips the ears of the convex outline, shortest diagonal first, and never along an edge of the
 * triangle. */
static bool fill_outline(assembly *parts, uint32_t triangle, uint32_t piece) {
    cut_corner *corners = parts->outline.items;
    for (size_t count = parts->outline.count; count >= 3; count--) {
        size_t tip = 0;
        float least = INFINITY;
        for (size_t i = 0; i < count && count > 3; i++) {
            cut_corner a = corners[(i + count - 1) % count], b = corners[(i + 1) % count];
            float length = glms_vec3_distance2(cut_position(parts->cut, a.point),
                                               cut_position(parts->cut, b.point));
            if (!(a.sides & b.sides) && length < least) {
                least = length;
                tip = i;
            }
        }
        skin_triangle ear = {.triangle = triangle};
        for (size_t k = 0; k < 3; k++)
            if (!find_vertex(parts, &ear.vertices[k], triangle,
                             corners[(tip + count - 1 + k) % count]))
                return false;
        if (!add_triangle(parts, ear, piece))
            return false;
        memmove(corners + tip, corners + tip + 1, (count - tip - 1) * sizeof *corners);
    }
    return true;
}

/* The polygons from `first` that are of one triangle. */
typedef struct {
    size_t end;
    uint32_t first_corner, end_corner;
    bool is_one_piece;
} polygon_run;

static polygon_run run_from(const quarry_cut *cut, size_t first) {
    const cut_polygon *polygons = cut->polygons.items;
    polygon_run run = {first, polygons[first].first_corner, 0, true};
    for (; run.end < cut->polygons.count && polygons[run.end].triangle == polygons[first].triangle;
         run.end++) {
        run.end_corner = polygons[run.end].first_corner + polygons[run.end].corner_count;
        run.is_one_piece &= piece_of(cut, &polygons[run.end]) == piece_of(cut, &polygons[first]);
    }
    return run;
}

/* How far round the triangle a corner on its edges lies, from 0 to 3. */
static double way_round(cut_corner corner) {
    int edge = 0;
    while (!(corner.sides >> edge & 1) || corner.sides >> (edge + 1) % 3 & 1)
        edge++;
    return edge + (double)corner.weights[(edge + 1) % 3];
}

/* A triangle whose cells all went to one piece keeps only the points that its neighbours need. */
static bool add_rejoined(assembly *parts, const cut_polygon *polygon, polygon_run run) {
    const quarry_cut *cut = parts->cut;
    parts->outline.count = 0;
    for (uint32_t i = run.first_corner; i < run.end_corner; i++) {
        cut_corner corner = cut->corners.items[i];
        bool is_needed = corner.point < cut->skin->vertex_count ||
                         (corner.sides && cut_new_point(cut, corner.point)->used);
        for (size_t k = 0; k < parts->outline.count; k++)
            is_needed &= parts->outline.items[k].point != corner.point;
        if (!is_needed)
            continue;
        if (!CUT_PUSH(parts->outline, corner, parts->job))
            return false;
        cut_corner *at = parts->outline.items + parts->outline.count - 1;
        for (; at > parts->outline.items && way_round(at[-1]) > way_round(corner); at--)
            at[0] = at[-1];
        *at = corner;
    }
    return fill_outline(parts, polygon->triangle, piece_of(cut, polygon));
}

static bool add_polygon(assembly *parts, const cut_polygon *polygon) {
    parts->outline.count = 0;
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        if (!CUT_PUSH(parts->outline, parts->cut->corners.items[polygon->first_corner + i],
                      parts->job))
            return false;
    return fill_outline(parts, polygon->triangle, piece_of(parts->cut, polygon));
}

static void mark_used_points(quarry_cut *cut) {
    for (size_t i = 0; i < cut->polygons.count;) {
        polygon_run run = run_from(cut, i);
        for (uint32_t k = run.first_corner; k < run.end_corner && !run.is_one_piece; k++)
            if (cut->corners.items[k].point >= cut->skin->vertex_count)
                cut_new_point(cut, cut->corners.items[k].point)->used = true;
        i = run.end;
    }
}

static bool list_skin(assembly *parts) {
    quarry_cut *cut = parts->cut;
    mark_used_points(cut);
    bool ok = true;
    size_t next = 0;
    for (uint32_t t = 0; ok && t < cut->skin->triangle_count; t++) {
        const uint32_t *indices = cut->skin->indices + 3 * (size_t)t;
        if (quarry_is_collapsed(cut->welded, t))
            continue;
        if (cut_is_whole(cut, t)) {
            ok = add_triangle(parts, (skin_triangle){{indices[0], indices[1], indices[2]}, t},
                              cut->node_pieces[cut->welded[3 * (size_t)t]]);
            continue;
        }
        polygon_run run = run_from(cut, next);
        if (run.is_one_piece)
            ok = add_rejoined(parts, &cut->polygons.items[next], run);
        for (; ok && !run.is_one_piece && next < run.end; next++)
            ok = add_polygon(parts, &cut->polygons.items[next]);
        next = run.end;
    }
    return ok && quarry_lists_by_key(&parts->skins, parts->owners.items, parts->owners.count,
                                     cut->piece_cells.count, parts->job);
}

static void copy_attributes(quarry_mesh *to, size_t vertex, const quarry_mesh *from,
                            size_t source) {
    quarry_attributes tos = quarry_mesh_attributes(to), froms = quarry_mesh_attributes(from);
    for (int i = 0; i < tos.count; i++)
        memcpy((char *)tos.items[i].values + vertex * tos.items[i].size,
               (const char *)froms.items[i].values + source * tos.items[i].size, tos.items[i].size);
}

/* The two places after the last vertex are spare, for mixing. */
static uint32_t add_skin_vertex(assembly *parts, uint32_t vertex) {
    const quarry_mesh *skin = parts->cut->skin;
    quarry_mesh *mesh = &parts->fracture->mesh;
    uint32_t at = (uint32_t)mesh->vertex_count++, point;
    if (vertex < skin->vertex_count) {
        point = parts->vertex_points[vertex];
        copy_attributes(mesh, at, skin, vertex);
    } else {
        const new_vertex *made = &parts->vertices.items[vertex - skin->vertex_count];
        const float *weights = made->corner.weights;
        point = made->corner.point;
        for (int k = 0; k < 3; k++)
            copy_attributes(mesh, at + k, skin, skin->indices[3 * (size_t)made->triangle + k]);
        if (weights[1] > 0.0f)
            quarry_mesh_mix_vertices(mesh, at, at, at + 1, weights[1] / (weights[0] + weights[1]));
        quarry_mesh_mix_vertices(mesh, at, at, at + 2, weights[2]);
    }
    mesh->positions[at] = cut_position(parts->cut, point);
    parts->fracture->points[at] = point;
    parts->fracture->across[at] = QUARRY_NO_INDEX;
    return at;
}

static void add_skin(assembly *parts, uint32_t piece) {
    const uint32_t *materials = parts->cut->skin->triangle_materials;
    quarry_mesh *mesh = &parts->fracture->mesh;
    for (uint32_t i = parts->skins.starts[piece]; i < parts->skins.starts[piece + 1]; i++) {
        const skin_triangle *triangle = &parts->triangles.items[parts->skins.items[i]];
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = triangle->vertices[k];
            if (parts->copied_for[vertex] != piece + 1)
                parts->copies[vertex] = add_skin_vertex(parts, vertex);
            parts->copied_for[vertex] = piece + 1;
            mesh->indices[3 * mesh->triangle_count + k] = parts->copies[vertex];
        }
        if (materials && mesh->triangle_materials)
            mesh->triangle_materials[mesh->triangle_count] = materials[triangle->triangle];
        mesh->triangle_count++;
    }
}

static void dress_wall(quarry_mesh *mesh, const quarry_cut *cut, const cut_wall *wall, bool is_back,
                       size_t first) {
    size_t count = wall->outline_count + wall->inner_count;
    if (mesh->normals && cut->warp.octaves > 0)
        quarry_vertex_normals(mesh->normals + first, mesh->positions + first,
                              (quarry_triangles){wall->indices, wall->triangle_count, count});
    float sign = is_back ? -1.0f : 1.0f, scale = (float)cut->warp.radius;
    vec3s right = glms_vec3_scale(dvec3_rounded(wall->right), sign);
    for (size_t i = first; i < first + count; i++) {
        vec3s normal = mesh->normals && cut->warp.octaves > 0
                           ? mesh->normals[i]
                           : dvec3_rounded(dvec3_cross(wall->right, wall->up));
        vec2s place = wall->places[i - first];
        if (mesh->normals)
            mesh->normals[i] = glms_vec3_scale(normal, sign);
        if (mesh->tangents)
            mesh->tangents[i] = glms_vec4(
                quarry_unit(quarry_along(right, normal, -glms_vec3_dot(right, normal))), 1.0f);
        if (mesh->uvs)
            mesh->uvs[i] = quarry_vec2(sign * scale * place.x, -scale * place.y);
        if (mesh->colors)
            mesh->colors[i] = (quarry_rgba){255, 255, 255, 255};
        if (mesh->cavity)
            mesh->cavity[i] = 0.0f;
    }
}

static void add_wall(assembly *parts, uint32_t side) {
    const quarry_cut *cut = parts->cut;
    const cut_wall *wall = &cut->walls.items[side / 2];
    quarry_fracture *fracture = parts->fracture;
    quarry_mesh *mesh = &fracture->mesh;
    uint32_t first = (uint32_t)mesh->vertex_count, at = first;
    for (uint32_t l = 0; l < wall->loop_count; l++) {
        const cut_loop *loop = &cut->loops.items[wall->first_loop + l];
        for (uint32_t i = 0; i < loop->point_count; i++, at++) {
            fracture->points[at] = cut->loop_points.items[loop->first_point + i];
            mesh->positions[at] = cut_position(cut, fracture->points[at]);
        }
    }
    for (uint32_t i = 0; i < wall->inner_count; i++, at++) {
        fracture->points[at] = parts->first_inner_points[side / 2] + i;
        mesh->positions[at] = wall->inner_positions[i];
    }
    for (; mesh->vertex_count < at; mesh->vertex_count++)
        fracture->across[mesh->vertex_count] = wall->pieces[1 - side % 2];
    dress_wall(mesh, cut, wall, side % 2, first);
    quarry_wall *listed = &fracture->walls[side / 2];
    listed->first_vertices[side % 2] = first;
    listed->first_triangles[side % 2] = (uint32_t)mesh->triangle_count;
    listed->vertex_count = at - first;
    listed->triangle_count = wall->triangle_count;

    for (size_t t = 0; t < wall->triangle_count; t++, mesh->triangle_count++) {
        for (int k = 0; k < 3; k++)
            mesh->indices[3 * mesh->triangle_count + k] = first + wall->indices[3 * t + k];
        if (side % 2)
            quarry_flip_triangle(mesh->indices, mesh->triangle_count);
        if (mesh->triangle_materials)
            mesh->triangle_materials[mesh->triangle_count] = parts->inner_material;
    }
}

static void weigh(quarry_piece *piece, const quarry_mesh *mesh) {
    dvec3 apex = dvec3_of(mesh->positions[piece->first_vertex]), moment = {0};
    for (size_t t = piece->first_triangle; t < piece->first_triangle + piece->triangle_count; t++) {
        dvec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = dvec3_sub(dvec3_of(quarry_mesh_corner(mesh, t, k)), apex);
        double cone = dvec3_triple(corners[0], corners[1], corners[2]) / 6.0;
        piece->volume += cone;
        for (int k = 0; k < 3; k++)
            moment = dvec3_along(moment, corners[k], 0.25 * cone);
    }
    piece->centre =
        dvec3_rounded(dvec3_along(apex, moment, piece->volume > 0.0 ? 1.0 / piece->volume : 0.0));
}

static void add_piece(assembly *parts, uint32_t number) {
    const quarry_mesh *mesh = &parts->fracture->mesh;
    quarry_piece *piece = &parts->fracture->pieces[number];
    piece->site = parts->cut->piece_cells.items[number] - QUARRY_FAR_SITES;
    piece->first_vertex = (uint32_t)mesh->vertex_count;
    piece->first_triangle = (uint32_t)mesh->triangle_count;
    add_skin(parts, number);
    piece->skin_vertex_count = (uint32_t)mesh->vertex_count - piece->first_vertex;
    piece->skin_triangle_count = (uint32_t)mesh->triangle_count - piece->first_triangle;
    for (uint32_t i = parts->sides.starts[number]; i < parts->sides.starts[number + 1]; i++)
        add_wall(parts, parts->sides.items[i]);
    piece->vertex_count = (uint32_t)mesh->vertex_count - piece->first_vertex;
    piece->triangle_count = (uint32_t)mesh->triangle_count - piece->first_triangle;
    weigh(piece, mesh);
}

/* Lists each piece's walls and neighbours, and numbers the walls' own points. */
static bool list_walls(assembly *parts, quarry_scratch *scratch) {
    const quarry_cut *cut = parts->cut;
    quarry_fracture *fracture = parts->fracture;
    size_t count = cut->walls.count, pair_count = 0;
    uint32_t *owners = quarry_scratch_alloc(scratch, 6 * count, sizeof *owners, parts->job);
    if (!owners)
        return false;
    uint32_t *pairs = owners + 2 * count;
    parts->first_inner_points = pairs + 3 * count;
    fracture->point_count = cut_point_count(cut);
    for (size_t i = 0; i < count; i++) {
        const cut_wall *wall = &cut->walls.items[i];
        bool stands = wall->pieces[0] != wall->pieces[1];
        for (int k = 0; k < 2; k++)
            owners[2 * i + k] = stands ? wall->pieces[k] : QUARRY_NO_INDEX;
        parts->first_inner_points[i] = (uint32_t)fracture->point_count;
        fracture->point_count += wall->inner_count;
        for (int k = 0; k < 3 && stands; k++)
            pairs[pair_count++] = k < 2 ? wall->pieces[k] : (uint32_t)fracture->piece_count;
    }
    /* As triangles with a spare vertex, which ends each list and is then dropped. */
    quarry_lists *lists = &fracture->neighbours;
    quarry_triangles links = {pairs, pair_count / 3, fracture->piece_count + 1};
    if (!quarry_vertex_neighbours(lists, links, parts->job))
        return false;
    lists->count = fracture->piece_count;
    for (uint32_t piece = 0, from = 0, kept = 0; piece < lists->count; piece++) {
        for (; from < lists->starts[piece + 1]; from++)
            if (lists->items[from] < lists->count)
                lists->items[kept++] = lists->items[from];
        lists->starts[piece + 1] = kept;
    }
    return quarry_lists_by_key(&parts->sides, owners, 2 * count, fracture->piece_count, parts->job);
}

static size_t count_skin_vertices(assembly *parts, size_t vertex_count) {
    size_t count = 0;
    for (size_t i = 0; i < 3 * parts->triangles.count; i++) {
        uint32_t triangle = parts->skins.items[i / 3], mark = parts->owners.items[triangle] + 1;
        uint32_t *copied_for = &parts->copied_for[parts->triangles.items[triangle].vertices[i % 3]];
        count += *copied_for != mark;
        *copied_for = mark;
    }
    memset(parts->copied_for, 0, vertex_count * sizeof *parts->copied_for);
    return count;
}

static bool make_room(assembly *parts, size_t vertices) {
    const quarry_mesh *skin = parts->cut->skin;
    quarry_fracture *fracture = parts->fracture;
    quarry_mesh *mesh = &fracture->mesh;
    quarry_job *job = parts->job;
    size_t triangles = parts->triangles.count;
    for (size_t i = 0; i < parts->cut->walls.count; i++) {
        const cut_wall *wall = &parts->cut->walls.items[i];
        vertices += wall->indices ? 2 * (size_t)(wall->outline_count + wall->inner_count) : 0;
        triangles += 2 * (size_t)wall->triangle_count;
    }
    bool ok = quarry_mesh_create(mesh, vertices + 2, triangles, job);
    vertices += 2;
    mesh->vertex_count = mesh->triangle_count = 0;
    return ok && (!skin->normals || (mesh->normals = quarry_alloc(vertices, sizeof(vec3s), job))) &&
           (!skin->tangents || (mesh->tangents = quarry_alloc(vertices, sizeof(vec4s), job))) &&
           (!skin->uvs || (mesh->uvs = quarry_alloc(vertices, sizeof(vec2s), job))) &&
           (!skin->colors || (mesh->colors = quarry_alloc(vertices, sizeof(quarry_rgba), job))) &&
           (!skin->cavity || (mesh->cavity = quarry_alloc(vertices, sizeof(float), job))) &&
           (!skin->material_count ||
            (mesh->triangle_materials = quarry_alloc(triangles, sizeof(uint32_t), job))) &&
           (fracture->points = quarry_alloc(vertices, sizeof(uint32_t), job)) &&
           (fracture->across = quarry_alloc(vertices, sizeof(uint32_t), job)) &&
           (fracture->walls = quarry_alloc(parts->cut->walls.count, sizeof(quarry_wall), job)) &&
           (fracture->pieces = quarry_alloc(fracture->piece_count, sizeof(quarry_piece), job));
}

static bool add_materials(quarry_mesh *mesh, const quarry_mesh *skin, quarry_job *job) {
    size_t capacity = skin->material_count;
    if (capacity == 0)
        return true;
    if (!quarry_mesh_copy_materials(mesh, skin, job) ||
        !quarry_reserve(&mesh->materials, &capacity, capacity + 1, sizeof *mesh->materials, job))
        return false;
    quarry_material *inner = &mesh->materials[mesh->material_count++];
    *inner = quarry_default_material();
    memcpy(inner->name, "inner", sizeof "inner");
    return true;
}

bool quarry_cut_assemble(quarry_fracture *fracture, quarry_cut *cut, quarry_job *job) {
    const quarry_mesh *skin = cut->skin;
    quarry_scratch scratch = {0};
    assembly parts = {cut, fracture, .inner_material = (uint32_t)skin->material_count, .job = job};
    fracture->piece_count = cut->piece_cells.count;
    bool ok = list_skin(&parts) && list_walls(&parts, &scratch);
    size_t count = skin->vertex_count + parts.vertices.count;
    ok = ok && (parts.copies = quarry_scratch_alloc(&scratch, count, sizeof(uint32_t), job)) &&
         (parts.copied_for = quarry_scratch_alloc(&scratch, count, sizeof(uint32_t), job)) &&
         (parts.vertex_points = quarry_scratch_alloc(&scratch, count, sizeof(uint32_t), job)) &&
         make_room(&parts, count_skin_vertices(&parts, count)) &&
         add_materials(&fracture->mesh, skin, job);
    for (size_t i = 0; ok && i < 3 * skin->triangle_count; i++)
        parts.vertex_points[skin->indices[i]] = cut->welded[i];
    for (uint32_t piece = 0; ok && piece < fracture->piece_count; piece++)
        add_piece(&parts, piece);
    for (size_t i = 0; ok && i < cut->walls.count; i++)
        if (fracture->walls[i].triangle_count > 0)
            fracture->walls[fracture->wall_count++] = fracture->walls[i];

    quarry_table_release(&parts.names);
    quarry_free(parts.vertices.items);
    quarry_free(parts.triangles.items);
    quarry_free(parts.owners.items);
    quarry_free(parts.outline.items);
    quarry_lists_release(&parts.skins);
    quarry_lists_release(&parts.sides);
    quarry_scratch_free(&scratch);
    return ok;
}
