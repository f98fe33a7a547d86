/* A blade is a strip along a parabola, made from its number alone. Blades grow in tufts
 * that share a height, a colour and a lean, after Wohllaib, "Procedural Grass in Ghost of
 * Tsushima". */
#include "render/meadow/shaders/field.glsl"

/* A quarry_batch: the tile's column and row, the first blade's number, and a blade's segments. */
layout(location = 0) in ivec4 a_batch;

/* Centroid: a thin blade covers samples far from the pixel's middle, where this would overshoot. */
centroid out mediump vec3 v_color;

const float TILE_BLADES = 1500.0;
const float SHADOW_BLADES = 160.0;
const float SPARSE_DISTANCE = 11.0;
const int TILE_TUFTS = 25;
const float GRASS_REACH = 26.0;
const vec2 WIND = vec2(0.92, -0.39);
const vec3 SHADOW_SPREAD = vec3(0.0006, 0.0009, 0.0);
const vec3 DAISY = vec3(0.68, 0.66, 0.6);
const vec3 BUTTERCUP = vec3(0.8, 0.52, 0.02);
const float LEAF = 0.0, SEED_HEAD = 1.0, FLOWER = 2.0;

struct blade {
    vec3 root;
    vec2 lean; /* of the tip, over the length */
    float span, width; /* along it, and across */
    float kind;
    vec3 color, crown;
    float canopy; /* the height of the grass around it */
    clearing clear;
};

vec2 heading(float turns) {
    return vec2(cos(2.0 * PI * turns), sin(2.0 * PI * turns));
}

/* Some blades become stalks, with a head of seeds or a flower. */
void grow_stalk(inout blade b, growth_state growth, vec4 random) {
    if (random.x < 0.003 + 0.035 * growth.dryness * growth.lushness) {
        b.kind = SEED_HEAD;
        b.span = b.canopy * (1.3 + 0.7 * random.y) + 0.08;
        b.color = grass_color(0.55 + 0.3 * random.z);
        b.crown = mix(vec3(0.5, 0.4, 0.2), vec3(0.33, 0.22, 0.14), random.w);
        b.lean *= 0.5;
    } else if (random.x > 0.9993 - 0.014 * growth.flowers) {
        b.kind = FLOWER;
        b.span = b.canopy * (0.9 + 0.5 * random.y) + 0.04;
        b.crown = random.z + 0.5 * growth.dryness < 0.62 ? DAISY : BUTTERCUP;
        b.lean *= 0.35;
    }
}

blade place_blade(int number) {
    uint tile = uint(a_batch.x + 512) * 7919u + uint(a_batch.y + 512) * 104729u;
    int tuft = number % TILE_TUFTS;
    vec4 of_tuft = random4(tile * 977u + uint(tuft));
    vec4 own = random4(tile * 8191u + uint(number) + 0x9e3779b9u);
    vec4 more = random4(tile * 8191u + uint(number) + 0x3c6ef372u);

    /* Roberts's R2 sequence spreads the tufts evenly. A third of the blades fill in between. */
    vec2 even = float(tuft) * vec2(0.7548777, 0.5698403);
    vec2 spot = fract(random4(tile).xy + even + 0.14 * of_tuft.xy);
    bool is_filler = more.x < 0.35;
    float tussock = is_filler ? 0.0 : of_tuft.z * of_tuft.z * of_tuft.z;
    vec2 outward = heading(own.x) * sqrt(own.y);
    vec2 ground = vec2(a_batch.xy) + spot + outward * (is_filler ? 0.2 : 0.075);

    blade b;
    b.root = vec3(ground.x, near_height(ground), ground.y);
    b.clear = clearing_at(ground);
    growth_state growth = growth_at(ground);
    /* Grass is short among the stones, so that they show, but tussocks shelter at their feet. */
    float wild = smoothstep(1.8, 6.0, length(ground));
    float shelter = 1.0 - smoothstep(0.42, 0.72, b.clear.sky);
    float height_scale = clamp(pow(frame.unit, -0.35), 0.55, 1.15);
    b.canopy = height_scale * mix(0.09, 0.17, wild) * (0.55 + 0.9 * growth.lushness);
    float surplus = height_scale * (0.18 * tussock + 0.17 * shelter * sqrt(tussock));
    b.span = (b.canopy + surplus) * (0.55 + 0.75 * own.z);
    b.width = height_scale * (0.002 + 0.0025 * own.w);
    b.lean = outward * (0.25 + 0.55 * more.y) + (0.2 + 0.45 * more.y * more.y) * heading(more.z) +
             0.4 * (of_tuft.xy - 0.5) + 0.12 * WIND;
    float withered = step(0.9, more.w);
    float dryness = 0.72 * growth.dryness + 0.45 * (of_tuft.w - 0.45);
    dryness += 0.2 * more.w + 0.6 * withered;
    b.color = grass_color(dryness) * (0.8 + 0.4 * own.w);
    b.crown = b.color;
    b.kind = LEAF;
    grow_stalk(b, growth, random4(tile * 8191u + uint(number) + 0x85ebca77u));
    return b;
}

/* Gusts roll across the field, and each blade flutters within them. */
vec2 wind_at(vec2 ground, float phase) {
    float along = dot(ground, WIND);
    float across = dot(ground, vec2(-WIND.y, WIND.x));
    float gust = 0.5 + 0.5 * sin(0.7 * along - frame.gust + 1.4 * sin(0.45 * across));
    float ripple = sin(2.6 * along + 1.1 * across - frame.ripple);
    float flutter = sin(frame.flutter + 2.0 * PI * phase);
    return WIND * gust * (0.26 * gust + 0.08 * ripple) +
           0.035 * flutter * (0.3 + gust) * heading(phase);
}

/* The share of the length, and the half width, at one of the strip's rungs. */
vec2 profile(blade b, float rung, float segments) {
    float share = rung / segments;
    if (b.kind == LEAF)
        return vec2(share * (1.25 - 0.25 * share), b.width * (1.0 - share * share * share));
    float head = (b.kind == FLOWER ? 0.013 : 0.09) / b.span;
    float from_tip = segments - rung;
    /* A blade with no segments to spare for a stalk is all head. */
    float stalk = segments > 2.5 ? rung / (segments - 2.0) : 1.0;
    if (from_tip > 1.5)
        return vec2((1.0 - head) * stalk, 0.28 * b.width);
    return vec2(1.0 - 0.4 * head * from_tip, from_tip * (b.kind == FLOWER ? 0.0095 : 0.0032));
}

/* `point` is where the blade would be with no wind, so that its light doesn't flicker. */
vec3 shade_stone(blade b, vec3 point, vec3 normal, float share, bool is_head, float nearness) {
    vec3 to_eye = normalize(frame.eye - point);
    normal *= sign(dot(normal, to_eye));
    vec3 color =
        mix(b.color * vec3(0.7, 0.8, 0.7), b.color * 1.25 + vec3(0.045, 0.035, 0.01), share);
    color = is_head ? b.crown : color;

    /* A leaf lit from behind glows yellow, most of all against the sun. */
    float facing = dot(normal, frame.to_sun);
    float against = saturate(0.5 - 0.5 * dot(to_eye, frame.to_sun));
    vec3 through = color * vec3(1.25, 1.12, 0.5) * (0.55 + 0.9 * against * against);
    vec3 sunlit = color * (0.14 + 0.8 * saturate(facing)) + through * saturate(-facing);
    sunlit += 0.035 * nearness * min(highlight(normal, to_eye, frame.to_sun, 0.5), 3.0);
    sunlit = is_head ? color * 0.62 : sunlit;

    float depth = saturate((point.y - b.root.y) / (1.15 * b.canopy));
    float coverage = shadow_coverage(b.root.xz);
    vec3 place = shadow_place(point + 0.05 * frame.to_sun);
    float unshaded = 0.5 * (textureLod(shadow_map, place + SHADOW_SPREAD, 0.0) +
                            textureLod(shadow_map, place - SHADOW_SPREAD, 0.0));
    float reached = mix(0.12 + 0.68 * depth * depth, (0.15 + 0.85 * depth) * unshaded, coverage);
    float open = mix(0.12, 1.0, depth) * b.clear.sky;
    vec3 shaded = color * (0.8 * SKY_LIGHT + FIELD_LIGHT) * open;
    return shaded + sunlit * SUN_LIGHT * (reached * cloud_shade(b.root.xz));
}

void main() {
    int corners = 2 * a_batch.w + 1;
    int corner = gl_VertexID % corners;
    int number = a_batch.z + gl_VertexID / corners;
    blade b = place_blade(number);

    /* Far away fewer blades are drawn, and wider. Each shrinks away before its turn to go. */
    bool is_shadow = frame.target == ONTO_SHADOWS;
    float distance = length(frame.eye - b.root);
    float nearness =
        is_shadow ? sqrt(SHADOW_BLADES / TILE_BLADES) : min(frame.lush_distance / distance, 1.0);
    float density = nearness * nearness * (is_shadow ? 1.0 : min(SPARSE_DISTANCE / distance, 1.0));
    float rank = float(number) / (TILE_BLADES * density);
    float presence = saturate(5.0 - 5.0 * rank) * smoothstep(0.012, 0.035, b.clear.gap);
    presence *= is_shadow ? 1.0 : 1.0 - smoothstep(0.7 * GRASS_REACH, GRASS_REACH, distance);
    float widening = presence * (b.kind == LEAF ? 1.0 / nearness : pow(nearness, -0.35));

    float segments = float(a_batch.w);
    float rung = float(corner / 2);
    float side = float(corner % 2) * 2.0 - 1.0;
    vec2 shape = profile(b, rung, segments);
    float share = shape.x;
    float half_width = min(shape.y * widening * (is_shadow ? 1.3 : 1.0), 0.25 * b.clear.gap);

    /* Seen from above, upright blades would be specks, so they splay. */
    float steepness = is_shadow ? 0.0 : frame.eye.y / length(frame.eye);
    b.lean *= 1.0 + smoothstep(0.35, 0.9, steepness);

    /* The tip's offset grows as the square of the height, and never reaches a stone. */
    vec2 sway = is_shadow ? vec2(0.0) : wind_at(b.root.xz, fract(5000.0 * b.width));
    float freedom = min(0.75 * b.clear.gap / (b.span * (length(b.lean) + 0.4)), 1.0);
    vec2 lean = freedom * (b.lean + sway);
    float droop = min(0.55 * dot(lean, lean), 0.62);
    vec3 curve = vec3(lean.x, -droop, lean.y) * b.span;
    vec3 spine = b.root + vec3(0.0, b.span * share, 0.0) + curve * share * share;
    vec3 along = normalize(vec3(0.0, b.span, 0.0) + 2.0 * share * curve);

    /* Blades are turned part of the way to the eye, so that none vanishes edge on. */
    vec3 across = normalize(vec3(-b.lean.y, 0.0, b.lean.x));
    vec3 normal = normalize(cross(across, along) + 0.45 * side * across);
    vec3 square_on = normalize(cross(along, is_shadow ? frame.to_sun : frame.eye - spine));
    float turned = b.kind == LEAF ? 1.0 - 0.65 * nearness : 1.0;
    across = normalize(mix(across * sign(dot(across, square_on)), square_on, turned));
    vec3 point = spine + across * side * half_width;

    gl_Position = frame.to_clip * vec4(point, 1.0);

    vec3 at_rest = spine - vec3(sway.x, 0.0, sway.y) * (freedom * b.span * share * share);
    /* A blade of few segments would be darkened all the way up by its root, which is lit higher. */
    float lift = rung == 0.0 ? 0.55 / (segments * segments) : 0.0;
    at_rest.y += lift * b.span;
    bool is_head = b.kind != LEAF && segments - rung < 1.5;
    vec3 light = shade_stone(b, at_rest, normal, share + lift, is_head, nearness) + NEAR_HAZE * distance;
    v_color = displayed(light) * vignette(gl_Position);
}
