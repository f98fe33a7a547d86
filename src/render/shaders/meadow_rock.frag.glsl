#include "base/bilingual.glsl"
#include "base/noise.glsl"
#include "rock/strata.glsl"
#include "rock/paint.glsl"
#include "render/shaders/meadow_field.glsl"
#include "render/shaders/meadow_screen.glsl"

/* A quarry_meadow_rock. */
uniform vec4 u_item[10];
uniform sampler2D u_normals;
uniform sampler2D u_cavity;
uniform sampler2DShadow u_shadows;

centroid in vec3 v_normal;
centroid in float v_cavity;
in vec3 v_point;

const float DISC_ANGLE = 2.4;
const float CAVITY_RANGE = 2.0;

quarry_palette unpack_palette() {
    quarry_palette palette;
    palette.seed = uint(u_item[1].w);
    palette.grain = u_item[2].z;
    palette.ground = u_item[2].w;
    palette.light = u_item[4].rgb;
    palette.accents = u_item[4].w;
    palette.dark = u_item[5].rgb;
    palette.speckle = u_item[5].w;
    palette.accent = u_item[6].rgb;
    palette.veins = u_item[6].w;
    palette.bedding = u_item[7].xyz;
    palette.strata = u_item[7].w;
    palette.lichen = u_item[8].x;
    palette.moss = u_item[8].y;
    palette.dust = u_item[8].z;
    palette.roughness = u_item[8].w;
    palette.relief = u_item[9].x;
    palette.upright = u_item[9].y;
    return palette;
}

/* `offset` is in metres from the rock's centre, in its own frame. */
vec2 atlas_place(vec3 offset) {
    vec3 direction = normalize(offset / u_item[1].xyz);
    float from_top = min(acos(clamp(direction.y, -1.0, 1.0)) / DISC_ANGLE, 1.0);
    return u_item[3].xy + u_item[3].zw * from_top * direction.xz / max(length(direction.xz), 1e-6);
}

float unpack_cavity(float stored) {
    return (2.0 * stored - 1.0) * CAVITY_RANGE;
}

vec3 shine(quarry_coat coat, vec3 normal, float cavity) {
    vec3 mesh_normal = normalize(v_normal);
    vec3 to_eye = normalize(frame.eye - v_point);
    vec3 place = shadow_place(v_point + 0.03 * mesh_normal + 0.02 * frame.to_sun);
    float sun = soft_shadow(u_shadows, place, vec2(0.0), 0.0011, 12, pixel_noise(gl_FragCoord.xy));
    sun *= smoothstep(-0.12, 0.12, dot(mesh_normal, frame.to_sun));

    /* Rough stone stays bright nearly to the edge of its shadow, and moss scatters light past it. */
    float facing = dot(normal, frame.to_sun);
    float diffuse = saturate(mix(facing * (1.25 - 0.35 * facing), 0.25 + 0.6 * facing, coat.moss));
    float gloss = 0.04 * (1.0 - coat.moss) * highlight(normal, to_eye, frame.to_sun, coat.roughness);

    float hollow = saturate(0.45 * cavity) + saturate(0.9 * unpack_cavity(v_cavity));
    float contact = mix(0.3, 1.0, smoothstep(-0.02, min(0.45, 0.8 * u_item[0].w / frame.unit), v_point.y));
    float open = contact / (1.0 + hollow);
    vec3 mirrored = mirrored_share(vec3(0.04), coat.roughness, saturate(dot(normal, to_eye)));
    vec3 ambient = coat.color * ambient_light(normal) +
                   mirrored * (1.0 - coat.moss) * ambient_light(reflect(-to_eye, normal));
    return (coat.color * diffuse + gloss) * SUN_LIGHT * sun * sqrt(open) * 0.8 + ambient * open;
}

void main() {
    vec2 heading = u_item[2].xy;
    mat3 to_meadow = mat3(heading.x, 0.0, heading.y, 0.0, 1.0, 0.0, -heading.y, 0.0, heading.x);
    vec3 offset = (v_point * frame.unit - u_item[0].xyz) * to_meadow;
    vec2 place = atlas_place(offset);
    /* Jostled by a texel or so, the atlas's lines look ragged from close by instead of blurred. */
    place += (texture(u_noise, place * vec2(3.3, 2.6)).xy - 0.5) * 0.0028;
    vec3 normal = normalize(2.0 * texture(u_normals, place).xyz - 1.0);
    float cavity = unpack_cavity(texture(u_cavity, place).r);

    quarry_palette palette = unpack_palette();
    vec3 position = offset / u_item[0].w;
    vec3 across = dFdx(position);
    vec3 up = dFdy(position);
    float blur = 0.5 * (length(across) + length(up));
    quarry_coat coat = quarry_paint_stone(palette, position, normal, cavity, blur);

    /* Three samples, as the hardware's own differences would shade in blocks of four pixels. */
    float height = quarry_stone_relief(palette, position, blur);
    vec2 slope = vec2(quarry_stone_relief(palette, position + across, blur),
                      quarry_stone_relief(palette, position + up, blur)) - height;
    vec3 facet = normalize(cross(across, up));
    normal = normalize(normal + bump(facet, across, up, slope) - facet);
    show(shine(coat, to_meadow * normal, cavity));
}
