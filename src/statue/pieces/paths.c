/* When each piece leaves, and where it goes. Pieces leave from the wounds outward, each only once
 * it has a way out. At each control point of the paths they are then pushed apart, across the plane
 * that parts each pair best, until none overlaps another. */
#include "statue/pieces/ruin.h"

enum {
    WAYS_TRIED = 48,
    ROUNDS = 6,
    PUSHES = 16,
};

#define LAST_LEAVES 0.78f
#define LAST_CARRIED 0.7f /* pieces that leave later only swell apart, and so keep the pose */
/* Of each piece's distance from the middle, at a damage of 1. Pieces that came far forward would
 * hide the pose. */
#define SWELL quarry_vec3(0.26f, 0.19f, 0.14f)
#define EROSION 0.23f  /* of a small piece's size */
#define CARRY 0.6f     /* how far the wind takes the first pieces */
#define FACE_ROOM 1.6f /* that passing pieces leave it, in its radii */
#define SLOPE 0.55f    /* of a wall's roughness */
#define FRAME_SHARE 0.94f
#define MARGIN 0.017f /* kept between loose pieces, for their drift */

typedef struct {
    uint32_t pieces[2];
    vec3s normal; /* from the first to the second */
    float slack;  /* how much nearer than at rest they may come */
    bool touches; /* at rest */
} contact;

typedef struct {
    vec3s way_out, goal;
    float tumble;
    bool has_left;
    float wait; /* its turn comes in the order of these */
    float freedom;

    /* At the control point under way. */
    vec3s offset, hull[RUIN_HULL_POINTS];
    float progress, mobility;
} mover;

typedef struct {
    quarry_ruin *ruin;
    size_t count;
    mover *movers;
    vec3s *wall_normals; /* for each item of the fracture's neighbours */
    contact *contacts;
    size_t contact_count, contact_capacity;
    quarry_random random;
} planner;

static vec3s centre_of(const planner *plan, size_t piece) {
    return plan->ruin->fracture.pieces[piece].centre;
}

/* Its place among the first piece's neighbours, or QUARRY_NO_INDEX. */
static uint32_t link_between(const quarry_lists *neighbours, uint32_t piece, uint32_t other) {
    for (uint32_t i = neighbours->starts[piece]; i < neighbours->starts[piece + 1]; i++)
        if (neighbours->items[i] == other)
            return i;
    return QUARRY_NO_INDEX;
}

/* Each is twice as long as the wall is large. */
static void sum_wall_normals(planner *plan) {
    const quarry_fracture *fracture = &plan->ruin->fracture;
    for (uint32_t i = 0; i < plan->count; i++) {
        const quarry_piece *piece = &fracture->pieces[i];
        for (size_t t = piece->first_triangle + piece->skin_triangle_count;
             t < piece->first_triangle + piece->triangle_count; t++) {
            uint32_t other = fracture->across[fracture->mesh.indices[3 * t]];
            vec3s *sum = &plan->wall_normals[link_between(&fracture->neighbours, i, other)];
            *sum = glms_vec3_add(*sum, quarry_mesh_area_normal(&fracture->mesh, t));
        }
    }
}

/* The direction that leads away from the walls that still hold the piece. Its freedom is below zero
 * if it would scrape one. */
static void find_way_out(planner *plan, uint32_t piece) {
    const quarry_lists *neighbours = &plan->ruin->fracture.neighbours;
    mover *move = &plan->movers[piece];
    vec3s way = quarry_along(plan->ruin->pieces[piece].outward, plan->ruin->layout->wind, 0.3f);
    move->freedom = -INFINITY;
    for (int attempt = 0; attempt < WAYS_TRIED && move->freedom < 0.35f; attempt++) {
        way = glms_vec3_normalize(way);
        vec3s worst = GLMS_VEC3_ZERO;
        float freedom = 1.0f;
        for (uint32_t i = neighbours->starts[piece]; i < neighbours->starts[piece + 1]; i++) {
            vec3s normal = glms_vec3_normalize(plan->wall_normals[i]);
            if (!plan->movers[neighbours->items[i]].has_left &&
                -glms_vec3_dot(normal, way) < freedom) {
                freedom = -glms_vec3_dot(normal, way);
                worst = normal;
            }
        }
        if (freedom > move->freedom) {
            move->freedom = freedom;
            move->way_out = way;
        }
        way = quarry_along(way, worst, -2.0f / (4.0f + (float)attempt));
    }
}

static float wait_for(planner *plan, uint32_t number) {
    const ruin_piece *piece = &plan->ruin->pieces[number];
    const quarry_survey *survey = plan->ruin->survey;
    vec3s centre = centre_of(plan, number);
    if (piece->role == RUIN_FACE || piece->role == RUIN_PLINTH)
        return 100.0f + (float)(piece->role == RUIN_FACE);
    float wait = quarry_ruin_remoteness(plan->ruin, centre) + 0.35f * piece->radius;
    /* The neck bears the head for as long as it can. */
    float neck = piece->head > 0.02f && centre.y < survey->face.ends[0].y ? 0.2f : 0.0f;
    /* Loosened behind the brow, the far side of the skull would stand up like a crown. */
    float side = copysignf(1.0f, quarry_survey_aside(survey, plan->ruin->layout->temple));
    if (piece->head > QUARRY_HEAD_PROPER && side * quarry_survey_aside(survey, centre) < 0.0f)
        wait += 0.15f;
    return (wait + neck) * quarry_random_between(&plan->random, 0.8f, 1.25f) +
           (piece->role == RUIN_SPARED ? 0.5f : 0.0f);
}

static void order_pieces(planner *plan) {
    const quarry_fracture *fracture = &plan->ruin->fracture;
    ruin_piece *pieces = plan->ruin->pieces;
    double whole = 0.0, gone = 0.0;
    for (uint32_t i = 0; i < plan->count; i++) {
        plan->movers[i].has_left = pieces[i].role == RUIN_FLAKE;
        plan->movers[i].wait = wait_for(plan, i);
        if (plan->movers[i].wait < 100.0f && !plan->movers[i].has_left)
            whole += fabs(fracture->pieces[i].volume);
    }
    for (uint32_t i = 0; i < plan->count; i++)
        find_way_out(plan, i);
    for (;;) {
        uint32_t next = QUARRY_NO_INDEX;
        float least = INFINITY;
        for (uint32_t i = 0; i < plan->count; i++) {
            const mover *move = &plan->movers[i];
            float cost = move->wait + 4.0f * glm_max(0.1f - move->freedom, 0.0f);
            if (!move->has_left && cost < least) {
                least = cost;
                next = i;
            }
        }
        if (next == QUARRY_NO_INDEX)
            return;
        plan->movers[next].has_left = true;
        pieces[next].leaves = LAST_LEAVES * powf((float)fmin(gone / (whole + 1e-12), 1.0), 0.32f);
        gone += fabs(fracture->pieces[next].volume);
        const quarry_lists *neighbours = &fracture->neighbours;
        for (uint32_t i = neighbours->starts[next]; i < neighbours->starts[next + 1]; i++)
            if (!plan->movers[neighbours->items[i]].has_left)
                find_way_out(plan, neighbours->items[i]);
    }
}

static float soft_min(float length, float room) {
    return room * tanhf(length / room);
}

/* Limits an offset to the room that the camera gives the cloud at that damage. */
static vec3s within_frame(const quarry_ruin *ruin, vec3s from, vec3s offset, float radius,
                          float damage, float (*limit)(float length, float room)) {
    const quarry_figure *figure = ruin->survey->figure;
    quarry_stance stance = quarry_stance_at_damage(figure->stance, ruin->layout->wind, damage);
    from = glms_vec3_sub(quarry_turned_about_y(from, stance.turn), stance.target);
    offset = quarry_turned_about_y(offset, stance.turn);
    float distance = glms_vec3_distance(stance.eye, stance.target) - from.z - 0.5f * offset.z;
    float half = FRAME_SHARE * QUARRY_TAN_HALF_VIEW * distance;
    /* The camera looks up, which brings what is over the head nearer to the frame's top. */
    float top = half * 0.88f;
    const vec3s reach = {{half * figure->aspect - radius, top - radius, 0.45f}};
    for (int k = 0; k < 3; k++) {
        float room = glm_max(reach.raw[k] - copysignf(1.0f, offset.raw[k]) * from.raw[k], 0.02f);
        offset.raw[k] = copysignf(limit(fabsf(offset.raw[k]), room), offset.raw[k]);
    }
    return quarry_turned_about_y(offset, -stance.turn);
}

/* As the camera sees it, and with the face's oval made round. */
static vec3s from_face(const quarry_survey *survey, vec3s place) {
    vec3s face = glms_vec3_center(survey->face.ends[0], survey->face.ends[1]);
    return quarry_along(quarry_vec3(0.0f, 0.65f * (place.y - face.y), 0.0f), survey->right,
                        quarry_survey_aside(survey, place));
}

/* The share of an offset that a piece can travel before it would close in on the face. */
static float short_of_face(const quarry_survey *survey, vec3s from, vec3s offset, float radius) {
    float room = glm_min(FACE_ROOM * survey->face.radius + radius,
                         0.95f * glms_vec3_norm(from_face(survey, from)));
    float share = 0.0f;
    while (share < 1.0f &&
           glms_vec3_norm(from_face(survey, quarry_along(from, offset, share + 0.0625f))) >= room)
        share += 0.0625f;
    return share;
}

static void choose_goal(planner *plan, uint32_t number) {
    const quarry_survey *survey = plan->ruin->survey;
    ruin_piece *piece = &plan->ruin->pieces[number];
    mover *move = &plan->movers[number];
    vec3s centre = centre_of(plan, number), middle = quarry_box_centre(survey->bounds);
    middle.y = survey->has_plinth ? 0.0f : 0.3f;
    vec3s swell = glms_vec3_mul(glms_vec3_sub(centre, middle), SWELL);
    float light = 1.0f / (1.0f + glm_pow2(piece->radius / (0.075f * survey->size)));
    float early = 1.0f - glm_min(piece->leaves / LAST_CARRIED, 1.0f);
    /* What leaves the skull must go well away, or it would stand round the face like a wig. */
    if (piece->head > QUARRY_HEAD_PROPER && piece->leaves < LAST_CARRIED)
        early = glm_max(early, 0.55f);
    float carried = CARRY * (0.01f + early * sqrtf(early)) * (0.1f + 1.3f * light);
    carried *= quarry_random_between(&plan->random, 0.45f, 1.55f);
    if (piece->role == RUIN_FACE || piece->role == RUIN_PLINTH)
        carried = 0.0f;
    vec3s way = quarry_along(plan->ruin->layout->wind, move->way_out, 0.22f);
    way = quarry_along(way, quarry_random_direction(&plan->random), 0.36f);
    carried *= short_of_face(survey, centre, glms_vec3_scale(way, carried), piece->radius);
    move->goal = quarry_along(swell, way, carried);
    move->goal = piece->role == RUIN_PLINTH
                     ? GLMS_VEC3_ZERO
                     : within_frame(plan->ruin, centre, move->goal, piece->radius, 1.0f, soft_min);

    if (piece->role == RUIN_STONE) {
        /* Lumps of the core would muddy the cloud, and wear down to splinters. */
        bool is_inner = glms_vec3_norm2(piece->outward) == 0.0f;
        piece->erosion =
            EROSION * (0.36f + 0.64f * light) + (is_inner ? 0.1f + 0.4f * early : 0.0f);
        /* Some of what the wind takes wears down to grit. */
        piece->erosion +=
            1.1f * light * sqrtf(early) *
            glm_smoothstep(0.15f, 0.7f, quarry_random_between(&plan->random, 0, 1.0f));
        /* So do the scraps between the large pieces, which would blur the pose. */
        piece->erosion += 0.4f * (1.0f - early) * glm_smoothstep(0.55f, 0.85f, light);
        piece->erosion = glm_min(piece->erosion, 0.8f);
    }

    if (piece->hangs)
        piece->leaves = -0.5f; /* long ago */

    /* It rolls the way it goes, as if hinged on the edge that let go last. */
    piece->axis = glms_vec3_normalize(quarry_along(glms_vec3_cross(piece->outward, way),
                                                   quarry_random_direction(&plan->random), 0.7f));
    move->tumble = carried > 0.0f ? (0.03f + 1.9f * light * light * early) *
                                        quarry_random_between(&plan->random, 0.5f, 1.4f)
                                  : 0.0f;
}

/* Keeps a piece from hanging before the face. */
static vec3s beside_face(const quarry_survey *survey, vec3s place, float radius) {
    vec3s face = glms_vec3_center(survey->face.ends[0], survey->face.ends[1]);
    vec3s away = from_face(survey, place);
    float short_by = 1.25f * survey->face.radius + 0.7f * radius - glms_vec3_norm(away);
    float before = glm_smoothstep(-0.5f * survey->face.radius, 0.0f,
                                  glms_vec3_dot(glms_vec3_sub(place, face), survey->ahead));
    return glms_vec3_scale(glms_vec3_normalize(away), glm_max(short_by, 0.0f) * before);
}

/* Where it would be if nothing were in its way. It first slides clear, and then follows the wind.
 */
static void aim(planner *plan, uint32_t number, int point) {
    const quarry_survey *survey = plan->ruin->survey;
    ruin_piece *piece = &plan->ruin->pieces[number];
    mover *move = &plan->movers[number];
    /* A spline starts to move a span before its first point that does. */
    float leaves = glm_max(piece->leaves, 0.0f), since = quarry_path_damage(point) - leaves - 0.05f;
    float progress = glm_clamp_zo(since / (0.95f - leaves));
    /* A late piece starts slowly, while the stone round it is still in its way. */
    progress = glm_lerp(progress * progress, progress * (2.0f - progress), 1.0f - leaves * 1.25f);
    float clear = glm_min(0.025f * survey->size, 0.4f * glms_vec3_norm(move->goal));
    float sliding = glm_smoothstep(0.0f, 0.35f, progress) * (1.0f - progress);
    move->offset =
        quarry_along(glms_vec3_scale(move->goal, progress), move->way_out, clear * sliding);
    float angle = move->tumble * progress * sqrtf(progress);
    if (piece->hangs) {
        move->offset = quarry_along(piece->hanging_offset, move->goal, 0.8f * progress);
        angle += piece->hanging_turn;
        progress = glm_max(progress, 0.3f);
    }
    if (piece->role != RUIN_FACE && piece->role != RUIN_PLINTH) {
        vec3s place = glms_vec3_add(centre_of(plan, number), move->offset);
        float free = glm_smoothstep(0.0f, 0.06f, glms_vec3_norm(move->offset));
        move->offset = quarry_along(move->offset, beside_face(survey, place, piece->radius), free);
    }
    move->progress = progress;
    bool is_anchor = piece->role == RUIN_FACE || piece->role == RUIN_PLINTH;
    move->mobility = is_anchor ? 0.0f : progress / glm_pow2(piece->radius + 0.01f);
    piece->path[point].w = angle;
    mat3s turn = glms_quat_mat3(glms_quatv(angle, piece->axis));
    float scale =
        1.0f - piece->erosion * quarry_eroded_share(piece->leaves, quarry_path_damage(point));
    for (int k = 0; k < RUIN_HULL_POINTS; k++)
        move->hull[k] = glms_vec3_scale(glms_mat3_mulv(turn, piece->hull[k]), scale);
}

static float reach_along(const vec3s *hull, vec3s way) {
    float most = -INFINITY;
    for (int k = 0; k < RUIN_HULL_POINTS; k++)
        most = glm_max(most, glms_vec3_dot(hull[k], way));
    return most;
}

static float gap_across(const vec3s *first, const vec3s *second, vec3s apart, vec3s normal) {
    return glms_vec3_dot(apart, normal) - reach_along(first, normal) -
           reach_along(second, glms_vec3_negate(normal));
}

/* Hulls of pieces that interlock overlap even at rest. That much is forgiven until they part. */
static contact measure_contact(const planner *plan, uint32_t a, uint32_t b) {
    const mover *first = &plan->movers[a], *second = &plan->movers[b];
    const ruin_piece *pieces = plan->ruin->pieces;
    vec3s rest = glms_vec3_sub(centre_of(plan, b), centre_of(plan, a));
    vec3s moved = glms_vec3_sub(second->offset, first->offset), now = glms_vec3_add(rest, moved);
    uint32_t link = link_between(&plan->ruin->fracture.neighbours, a, b);
    vec3s normals[3] = {link == QUARRY_NO_INDEX ? rest : plan->wall_normals[link], now, moved};
    float parted = glm_smoothstep(0.0f, 0.6f * glm_min(pieces[a].radius, pieces[b].radius) + 0.04f,
                                  glms_vec3_norm(moved));
    contact best = {{a, b}, .touches = link != QUARRY_NO_INDEX};
    float most = -INFINITY;
    for (int k = 0; k < 3; k++) {
        vec3s normal = glms_vec3_normalize(normals[k]);
        float forgiven = k > 0 ? 0.0f : -gap_across(pieces[a].hull, pieces[b].hull, rest, normal);
        /* Rough walls that slide along each other must also ride apart. */
        float slid = glms_vec3_norm(glms_vec3_cross(moved, normal));
        float gap = gap_across(first->hull, second->hull, now, normal) - MARGIN * parted +
                    glm_max(glm_max(forgiven, 0.0f) * (1.0f - 0.6f * parted) - SLOPE * slid, 0.0f);
        if (gap > most && glms_vec3_norm2(normal) > 0.5f) {
            most = gap;
            best.normal = normal;
            best.slack = gap - glms_vec3_dot(moved, normal);
        }
    }
    return best;
}

static bool find_contacts(planner *plan, quarry_job *job) {
    const ruin_piece *pieces = plan->ruin->pieces;
    plan->contact_count = 0;
    for (uint32_t a = 0; a < plan->count; a++)
        for (uint32_t b = a + 1; b < plan->count && !pieces[a].is_gone; b++) {
            const mover *first = &plan->movers[a], *second = &plan->movers[b];
            vec3s apart = glms_vec3_sub(glms_vec3_add(centre_of(plan, b), second->offset),
                                        glms_vec3_add(centre_of(plan, a), first->offset));
            if (pieces[b].is_gone || first->mobility + second->mobility == 0.0f ||
                glms_vec3_norm2(apart) > glm_pow2(pieces[a].radius + pieces[b].radius + MARGIN))
                continue;
            if (!quarry_reserve(&plan->contacts, &plan->contact_capacity, plan->contact_count + 1,
                                sizeof *plan->contacts, job))
                return false;
            plan->contacts[plan->contact_count++] = measure_contact(plan, a, b);
        }
    return true;
}

static void push_apart(planner *plan) {
    for (size_t i = 0; i < plan->contact_count; i++) {
        const contact *touch = &plan->contacts[i];
        mover *first = &plan->movers[touch->pieces[0]], *second = &plan->movers[touch->pieces[1]];
        float gap = touch->slack +
                    glms_vec3_dot(glms_vec3_sub(second->offset, first->offset), touch->normal);
        float push = glm_clamp(-gap, 0.0f, 0.005f) / (first->mobility + second->mobility);
        first->offset = quarry_along(first->offset, touch->normal, -push * first->mobility);
        second->offset = quarry_along(second->offset, touch->normal, push * second->mobility);
    }
}

static void keep_in_frame(planner *plan, float damage) {
    for (uint32_t i = 0; i < plan->count; i++) {
        mover *move = &plan->movers[i];
        move->offset = within_frame(plan->ruin, centre_of(plan, i), move->offset,
                                    plan->ruin->pieces[i].radius, damage, fminf);
    }
}

static bool settle(planner *plan, int point, vec3s *detours, quarry_job *job) {
    /* Each piece starts with the detour that it needed at the point before, which keeps it smooth.
     */
    for (uint32_t i = 0; i < plan->count; i++) {
        mover *move = &plan->movers[i];
        aim(plan, i, point);
        vec3s aimed = move->offset;
        move->offset = quarry_along(aimed, detours[i], 0.8f);
        detours[i] = aimed;
    }
    for (int round = 0; round < ROUNDS; round++) {
        if (!find_contacts(plan, job))
            return false;
        for (int push = 0; push < PUSHES; push++)
            push_apart(plan);
        keep_in_frame(plan, quarry_path_damage(point));
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        vec4s *stored = &plan->ruin->pieces[i].path[point];
        *stored = glms_vec4(plan->movers[i].offset, stored->w);
        detours[i] = glms_vec3_sub(plan->movers[i].offset, detours[i]);
    }
    return quarry_progress(job, NULL, 0.0f);
}

bool quarry_ruin_plan_paths(quarry_ruin *ruin, quarry_job *job) {
    quarry_scratch scratch = {0};
    size_t count = ruin->fracture.piece_count, links = ruin->fracture.neighbours.starts[count];
    planner plan = {ruin, count, .random = quarry_random_start(ruin->def->seed, 8)};
    vec3s *detours = quarry_scratch_alloc(&scratch, count, sizeof *detours, job);
    bool ok = detours &&
              (plan.movers = quarry_scratch_alloc(&scratch, count, sizeof(mover), job)) &&
              (plan.wall_normals = quarry_scratch_alloc(&scratch, links, sizeof(vec3s), job));
    if (ok) {
        sum_wall_normals(&plan);
        order_pieces(&plan);
    }
    for (uint32_t i = 0; ok && i < count; i++)
        choose_goal(&plan, i);
    for (int point = 0; ok && point < QUARRY_PATH_POINTS; point++)
        ok = settle(&plan, point, detours, job);
    quarry_free(plan.contacts);
    quarry_scratch_free(&scratch);
    return ok;
}
