/* Where each piece is in this frame, before the rig poses it. */
#include "render/statue/shaders/rig.glsl"

uniform sampler2D piece_map;

struct Piece {
    vec4 turn;
    vec3 offset;
    float loose; /* from 0, in its place, to 1 */
    vec3 pivot;
    float radius;
    float head;
    float own_dark; /* the share of its occlusion that it takes along */
    float opening;
    float shrink;
};

Piece piece_at(int number) {
    vec4 offset = texelFetch(piece_map, ivec2(1, number), 0);
    vec4 pivot = texelFetch(piece_map, ivec2(2, number), 0);
    vec4 rest = texelFetch(piece_map, ivec2(3, number), 0);
    return Piece(texelFetch(piece_map, ivec2(0, number), 0), offset.xyz, offset.w, pivot.xyz, pivot.w,
                 rest.x, rest.y, rest.z, rest.w);
}

/* A piece in its place leaves the point exactly as it is, so that no seam shows. */
vec3 moved(Piece piece, vec3 point) {
    vec3 worn = piece.shrink * (point - piece.pivot);
    vec3 arm = point - piece.pivot - worn;
    vec3 swung = 2.0 * cross(piece.turn.xyz, cross(piece.turn.xyz, arm) + piece.turn.w * arm);
    return point + (piece.offset + swung - worn);
}
