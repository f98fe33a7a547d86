/* Columnar jointing, which the sculpt and the paint share: the cells of a power diagram on a
 * jittered hexagonal lattice, each parted into drums by cross joints. Lengths are column widths,
 * with y along the columns. Bedded stone has wide columns that share their cross joints. Compiles
 * as C and GLSL. */

CONSTANT float COLUMN_ROW_SPACING = 0.866f;
CONSTANT float DRUM_HEIGHT = 0.95f;

/* From metres to widths. The columns fan out upward, and curve together. */
STRUCT(column_frame) {
    float3 across, along, third, origin;
    float fan, bend;
    float stray; /* of the cross joints: 0 makes them beds, which all the columns share */
    float width; /* in metres; 0 for no columns */
};

SHARED float3 column_place(column_frame axes, float3 metres) {
    float3 place = add3(make3(dot3(metres, axes.across), dot3(metres, axes.along), dot3(metres, axes.third)), axes.origin);
    float narrowing = 1.0f / (1.0f + axes.fan * place.y);
    return make3((place.x - axes.bend * place.y * place.y) * narrowing, place.y, place.z * narrowing);
}

STRUCT(column_spot) {
    float3 place; /* moved, so that no joint is a plane */
    float gape;   /* from 0 where joints are tight to 1 where they have weathered open */
};

/* `stray` is the frame's. Most joints in bedded stone are tight, or it would look like paving. */
SHARED column_spot column_wander(float3 place, float stray, uint32_t seed) {
    float3 broad = noise_faceted3(times3(place, make3(0.4f, 0.22f, 0.4f)), seed + 1u);
    float3 fine = noise_faceted3(noise_turn(times3(place, make3(1.9f, 1.3f, 1.9f))), seed + 2u);
    column_spot spot;
    spot.place = add3(place, add3(times3(broad, make3(0.17f, 0.35f, 0.17f)), times3(fine, make3(0.035f, 0.08f, 0.035f))));
    spot.gape = mix(0.45f, 1.0f, stray) * saturated(mix(-0.22f, 0.3f, stray) + 0.9f * (broad.x - broad.z) + 0.8f * fine.y);
    return spot;
}

STRUCT(column_site) {
    float x, z;
    float weight; /* a heavier site has a wider column */
    float stray;  /* the frame's */
    uint32_t hash;
};

SHARED column_site column_site_at(int row, int file, uint32_t seed) {
    column_site site;
    site.hash = noise_hash(noise_hash(to_uint(row) * NOISE_STRIDE_Z + to_uint(file) * NOISE_STRIDE_X + seed));
    site.x = to_float(file) + 0.5f * to_float(row & 1) + 0.3f * noise_signed(site.hash);
    site.z = to_float(row) * COLUMN_ROW_SPACING + 0.3f * noise_signed(site.hash << 8);
    site.weight = 0.16f * noise_signed(site.hash << 16);
    site.stray = 1.0f;
    return site;
}

/* Names a cross joint, and the drum that stands on it. */
SHARED uint32_t drum_hash(column_site site, int joint) {
    return noise_hash(noise_hash(site.hash + to_uint(joint) * NOISE_STRIDE_Y));
}

/* Where a cross joint meets the column's axis. Neighbours part at about the same heights, as one
 * fracture runs on through several. */
SHARED float cross_joint_level(column_site site, int joint) {
    float own = noise_signed(drum_hash(site, joint));
    return DRUM_HEIGHT * (to_float(joint) + (0.35f - 0.1f * site.stray) * noise_signed(noise_hash(noise_hash(to_uint(joint) * NOISE_STRIDE_X))) + 0.5f * site.stray * own * fabsf(own));
}

/* How far a place lies above a cross joint, which is tilted, and cupped or domed. */
SHARED float above_cross_joint(column_site site, int joint, float3 place) {
    uint32_t hash = drum_hash(site, joint);
    float x = place.x - site.x;
    float z = place.z - site.z;
    return place.y - cross_joint_level(site, joint) + 0.3f * site.stray * (x * noise_signed(hash << 6) + z * noise_signed(hash << 12)) +
           0.3f * site.stray * noise_signed(hash << 18) * min(x * x + z * z, 0.5f);
}

/* From 0 for a cross joint that doesn't show, as half of them don't, to 1. */
SHARED float cross_joint_opening(uint32_t hash) {
    return saturated(0.1f + 1.6f * noise_signed(hash << 23));
}

/* The two sites with the least power at a place. */
STRUCT(column_pair) {
    float first, second;
    float x, z, next_x, next_z;
    uint32_t hash;
};

SHARED column_pair column_compare(column_pair best, column_site site, float3 place) {
    float power = (place.x - site.x) * (place.x - site.x) + (place.z - site.z) * (place.z - site.z) - site.weight;
    best.next_x = power < best.first ? best.x : power < best.second ? site.x : best.next_x;
    best.next_z = power < best.first ? best.z : power < best.second ? site.z : best.next_z;
    best.x = power < best.first ? site.x : best.x;
    best.z = power < best.first ? site.z : best.z;
    best.hash = power < best.first ? site.hash : best.hash;
    best.second = min(best.second, max(best.first, power));
    best.first = min(best.first, power);
    return best;
}

SHARED column_pair column_compare_row(column_pair best, int row, float3 place, uint32_t seed) {
    int file = round_down(place.x - 0.5f * to_float(row & 1) + 0.5f);
    best = column_compare(best, column_site_at(row, file - 1, seed), place);
    best = column_compare(best, column_site_at(row, file, seed), place);
    return column_compare(best, column_site_at(row, file + 1, seed), place);
}

/* What the paint shows of the columns at a place. */
STRUCT(column_marks) {
    float height;    /* of the relief, in metres */
    float crack;     /* from 0 to 1 */
    float tone, age; /* of the drum, from about -1 to 1 */
};

/* `blur` is a texel's width in metres. */
SHARED column_marks column_marks_at(column_frame axes, float3 metres, float3 normal, float blur, uint32_t seed) {
    column_spot spot = column_wander(column_place(axes, metres), axes.stray, seed);
    float3 jag = noise_faceted3(scale3(spot.place, 6.0f), seed + 3u);
    float3 place = along3(spot.place, jag, 0.018f);
    int row = round_down(place.z / COLUMN_ROW_SPACING + 0.5f);
    column_pair best;
    best.first = best.second = 9.0f;
    best.x = best.z = best.next_x = best.next_z = 0.0f;
    best.hash = 0u;
    best = column_compare_row(best, row - 1, place, seed);
    best = column_compare_row(best, row, place, seed);
    best = column_compare_row(best, row + 1, place, seed);
    column_site site;
    site.x = best.x;
    site.z = best.z;
    site.weight = 0.0f;
    site.stray = axes.stray;
    site.hash = best.hash;

    int joint = round_down(place.y / DRUM_HEIGHT);
    float lower = above_cross_joint(site, joint, place);
    float upper = above_cross_joint(site, joint + 1, place);
    uint32_t drum = drum_hash(site, joint - (lower < 0.0f ? 1 : 0) + (upper < 0.0f ? 0 : 1));
    float opening = cross_joint_opening(drum_hash(site, joint + (fabsf(lower) < fabsf(upper) ? 0 : 1)));
    /* A joint that only grazes the surface shows no crack, or it would be a broad stain. */
    float3 facing = unit3(make3(dot3(normal, axes.across), dot3(normal, axes.along), dot3(normal, axes.third)));
    float3 between = unit3(make3(best.next_x - best.x, 0.0f, best.next_z - best.z));
    float to_end = min(fabsf(lower), fabsf(upper)) + 0.06f * ramp(0.9f, 1.0f, fabsf(facing.y));
    float to_side = 0.5f * (best.second - best.first) + 0.06f * ramp(0.87f, 1.0f, fabsf(dot3(facing, between)));

    float soft = blur / axes.width;
    float half_width = 0.0005f + 0.03f * spot.gape * saturated(0.6f + jag.x);
    float shown = half_width / (half_width + 0.6f * soft);
    float side_crack = saturated(1.4f - to_side / (half_width + soft));
    float end_crack = saturated(1.4f - to_end / (0.7f * half_width + soft)) * opening;
    float spall = 0.02f + soft + 0.1f * saturated(jag.y + spot.gape - 0.4f);
    float lip = max(max(spall - to_side, 0.0f) * 0.6f, max(spall - to_end, 0.0f) * opening);
    /* The joint grew in steps, each of which left a band across the column's face. */
    float bands = noise_faceted(make3(0.6f * place.x, 5.0f * place.y, 0.6f * place.z), site.hash);

    column_marks marks;
    marks.height = axes.width * (0.011f * bands * saturated(0.5f + noise_signed(site.hash << 4)) - 0.6f * spot.gape * lip);
    marks.crack = shown * max(side_crack, end_crack);
    marks.tone = mix(0.15f, 0.75f, axes.stray) * noise_signed(site.hash << 20) + mix(0.2f, 0.4f, axes.stray) * noise_signed(drum << 3);
    marks.age = axes.stray * (0.7f * noise_signed(site.hash << 24) + 0.5f * noise_signed(drum << 9));
    return marks;
}
