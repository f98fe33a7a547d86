/* Paints and lights stone, for the atlas or, from close by, for the canvas itself. */
#include "base/c_glsl.glsl"
#include "base/noise.glsl"
#include "render/meadow/shaders/rock.glsl"
#include "rock/paint/paint.glsl"

uniform sampler2D u_normals;
uniform sampler2D u_cavity;

in vec3 v_point;
in vec2 v_atlas;
centroid in vec4 v_surface;
centroid in vec2 v_finish;
out vec4 o_color;

const float CAVITY_RANGE = 2.0;

quarry_palette unpack_palette() {
    quarry_palette palette;
    palette.seed = uint(u_rock[1].w);
    palette.grain = u_rock[2].z;
    palette.ground = u_rock[2].w;
    palette.light = u_rock[4].rgb;
    palette.accents = u_rock[4].w;
    palette.dark = u_rock[5].rgb;
    palette.speckle = u_rock[5].w;
    palette.accent = u_rock[6].rgb;
    palette.veins = u_rock[6].w;
    palette.bedding = u_rock[7].xyz;
    palette.strata = u_rock[7].w;
    palette.lichen = u_rock[8].x;
    palette.moss = u_rock[8].y;
    palette.dust = u_rock[8].z;
    palette.roughness = u_rock[8].w;
    palette.relief = u_rock[9].x;
    palette.upright = u_rock[9].y;
    return palette;
}

float unpack_cavity(float stored) {
    return (2.0 * stored - 1.0) * CAVITY_RANGE;
}

/* The displayed colour from any side, and in alpha how much of the sun's glint the spot shows. */
vec4 shade_stone(quarry_paint paint, vec3 normal, float cavity) {
    vec3 mesh_normal = normalize(v_surface.xyz);
    vec3 place = shadow_place(v_point + 0.03 * mesh_normal + 0.02 * frame.to_sun);
    float sun = soft_shadow(place, vec2(0.0), 0.0011, 12, pixel_noise(gl_FragCoord.xy));
    sun *= smoothstep(-0.12, 0.12, dot(mesh_normal, frame.to_sun));

    /* Rough stone stays bright nearly to the edge of its shadow, and moss scatters light past it.
     */
    float facing = dot(normal, frame.to_sun);
    float diffuse = saturate(mix(facing * (1.25 - 0.35 * facing), 0.25 + 0.6 * facing, paint.moss));

    float hollow = saturate(0.45 * cavity) + saturate(0.9 * unpack_cavity(v_surface.w));
    float grass_line = min(0.45, 0.7 * u_rock[1].y / frame.unit);
    float open = mix(0.22, 1.0, smoothstep(-0.02, grass_line, v_point.y)) / (1.0 + hollow);
    vec3 ambient = (paint.color + 0.03 * (1.0 - paint.moss)) * ambient_light(normal) * 1.15;
    vec3 light = paint.color * diffuse * SUN_LIGHT * sun * sqrt(open) * 0.82 + ambient * open;
    float polish = (1.0 - paint.roughness) / (1.25 - u_rock[8].w);
    return vec4(displayed(light), sun * saturate(2.0 * facing) * saturate(polish));
}

void main() {
    /* Jostled by a texel or so, the atlas's lines look ragged from close by instead of blurred. */
    vec2 place =
        v_atlas + (texture(u_noise, v_atlas * vec2(4.0, 2.6)).xy - 0.5) * vec2(0.0018, 0.0028);
    vec3 normal = normalize(2.0 * texture(u_normals, place).xyz - 1.0);
    float cavity = unpack_cavity(texture(u_cavity, place).r);

    quarry_palette palette = unpack_palette();
    vec3 position = rock_offset(v_point) / u_rock[0].w;
    vec3 across = dFdx(position);
    vec3 up = dFdy(position);
    float blur = 0.5 * (length(across) + length(up));
    quarry_paint paint = quarry_paint_stone(palette, position, normal, cavity, blur);

    /* Three samples, as the hardware's own differences would shade in blocks of four pixels. */
    float height = quarry_stone_relief(palette, position, blur);
    vec2 slope = vec2(quarry_stone_relief(palette, position + across, blur),
                      quarry_stone_relief(palette, position + up, blur)) -
                 height;
    vec3 facet = normalize(cross(across, up));
    normal = normalize(normal + bump(facet, across, up, slope) - facet);

    vec3 cushions =
        texture(u_noise, v_atlas * vec2(2.6, 1.7)).xyz + texture(u_noise, v_atlas.yx * 0.7).xyz;
    normal = normalize(normal + 0.7 * paint.moss * (cushions - 1.0));

    vec4 painted = shade_stone(paint, rock_to_meadow() * normal, cavity);
    o_color = frame.target == ONTO_ATLAS ? painted : finished(painted, v_finish);
}
