/* Paints and lights stone, for the atlas or, from close by, for the canvas itself. */
#include "base/c_glsl.glsl"
#include "base/noise.glsl"
#include "render/meadow/shaders/rock.glsl"
#include "rock/sculpt/columns.glsl"

#include "rock/paint/paint.glsl"

uniform sampler2D u_normals;
uniform sampler2D u_cavity;
uniform sampler2D u_scan_color;
uniform sampler2D u_scan_relief;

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
    palette.top = u_rock[9].z;
    palette.moss_color = u_finish[0].rgb;
    palette.snow = u_finish[0].w;
    palette.dust_color = u_finish[1].rgb;
    palette.wet = u_finish[1].w;
    palette.lichen_color = u_finish[2].rgb;
    palette.film = u_finish[2].w;
    palette.fleck_color = u_finish[3].rgb;
    palette.steps = u_finish[3].w;
    palette.snow_color = u_finish[4].rgb;
    palette.scoops = u_finish[4].w;
    palette.wet_color = u_finish[5].rgb;
    palette.octave = uint(u_finish[5].w);
    palette.foliation = u_finish[6].xyz;
    palette.wavelength = u_finish[6].w;
    palette.scanned = u_finish[7].x > 0.0 ? 1.0 : 0.0;
    palette.columns = column_frame(u_finish[8].xyz, u_finish[9].xyz, u_finish[10].xyz, u_finish[11].xyz, u_finish[8].w, u_finish[9].w, u_finish[10].w, u_rock[9].w);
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

/* The scan, projected as rock/paint/scan.c does it: its colour and roughness, and how it tilts the
 * normal. */
vec4 read_scan(vec3 metres, vec3 normal, out vec3 tilt) {
    vec3 weights = max(abs(normal) - 0.4, 0.0);
    weights *= weights * weights;
    weights /= weights.x + weights.y + weights.z;
    vec2 repeats = vec2(u_finish[7].x, -u_finish[7].y);
    vec3 color = weights.x * texture(u_scan_color, metres.zy * repeats).rgb +
                 weights.y * texture(u_scan_color, metres.xz * repeats).rgb +
                 weights.z * texture(u_scan_color, metres.xy * repeats).rgb;
    vec3 on_x = weights.x * (texture(u_scan_relief, metres.zy * repeats).xyz - vec3(0.5, 0.5, 0.0));
    vec3 on_y = weights.y * (texture(u_scan_relief, metres.xz * repeats).xyz - vec3(0.5, 0.5, 0.0));
    vec3 on_z = weights.z * (texture(u_scan_relief, metres.xy * repeats).xyz - vec3(0.5, 0.5, 0.0));
    tilt = 2.0 * vec3(on_y.x + on_z.x, on_x.y + on_z.y, on_x.x + on_y.y);
    return vec4(pow(color, vec3(2.2)), on_x.z + on_y.z + on_z.z);
}

float relief_at(quarry_palette palette, vec3 position, float blur) {
    if (palette.wavelength > 0.0) {
        return quarry_volume_relief(palette, position, blur);
    }
    return quarry_star_relief(palette, position, blur);
}

void main() {
    quarry_palette palette = unpack_palette();
    vec3 normal = normalize(v_surface.xyz) * rock_to_meadow();
    float cavity = unpack_cavity(v_surface.w);
    if (palette.wavelength == 0.0) {
        /* Jostled by a texel or so, the atlas's lines look ragged from close by instead of blurred. */
        vec2 jostle = texture(u_noise, v_atlas * vec2(4.0, 2.6)).xy - 0.5;
        vec2 place = v_atlas + jostle * vec2(0.0018, 0.0028);
        normal = normalize(2.0 * texture(u_normals, place).xyz - 1.0);
        cavity = unpack_cavity(texture(u_cavity, place).r);
    }

    vec3 position = rock_offset(v_point) / u_rock[0].w;
    vec3 across = dFdx(position);
    vec3 up = dFdy(position);
    float blur = 0.5 * (length(across) + length(up));
    vec4 scan = vec4(0.0);
    vec3 tilt = vec3(0.0);
    if (palette.scanned > 0.0) {
        scan = read_scan(rock_offset(v_point), normal, tilt);
    }

    /* Three samples, as the hardware's own differences would shade in blocks of four pixels. */
    float height = relief_at(palette, position, blur);
    vec2 slope = vec2(relief_at(palette, position + across, blur), relief_at(palette, position + up, blur)) - height;
    column_marks marks = column_marks(0.0, 0.0, 0.0, 0.0);
    if (palette.columns.width > 0.0) {
        marks = column_marks_at(palette.columns, position, normal, blur, palette.seed);
        height += marks.height;
        slope += vec2(column_marks_at(palette.columns, position + across, normal, blur, palette.seed).height,
                      column_marks_at(palette.columns, position + up, normal, blur, palette.seed).height) - marks.height;
    }
    float age = 0.0;
    if (palette.wavelength > 0.0) {
        age = quarry_face_age(palette, position, normal, marks.age);
        slope *= quarry_face_roughness(age);
    }
    vec3 flat_normal = normalize(cross(across, up));
    vec3 tilted = normalize(normal + tilt + bump(flat_normal, across, up, slope) - flat_normal);

    quarry_spot spot = quarry_spot(position, age, mix(normal.y, tilted.y, 0.4), cavity, height, blur, scan.rgb, scan.a, marks.crack, marks.tone);
    paint_noise octaves = quarry_paint_octaves(palette, position, blur);
    quarry_paint paint;
    if (palette.wavelength > 0.0) {
        paint = quarry_paint_volume(palette, octaves, spot);
    } else {
        paint = quarry_paint_star(palette, octaves, spot);
    }
    normal = quarry_coated_normal(palette, paint, spot, normal, tilted);

    vec4 painted = shade_stone(paint, rock_to_meadow() * normal, cavity);
    o_color = frame.target == ONTO_ATLAS ? painted : finished(painted, v_finish);
}
