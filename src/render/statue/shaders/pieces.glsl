/* Where each piece is in this frame, before the rig poses it. */
#include "render/statue/shaders/rig.glsl"

uniform sampler2D piece_map;

struct Piece {
    vec4 turn; /* about the origin; its length squared is the piece's scale */
    vec3 shift;
    float loose; /* from 0, in its place, to 1 */
    vec3 pivot;
    float radius;
    float head;
    float own_dark; /* the share of its occlusion that it takes along */
    float opening;
};

Piece piece_at(int number) {
    vec4 shift = texelFetch(piece_map, ivec2(1, number), 0);
    vec4 pivot = texelFetch(piece_map, ivec2(2, number), 0);
    vec4 rest = texelFetch(piece_map, ivec2(3, number), 0);
    return Piece(texelFetch(piece_map, ivec2(0, number), 0), shift.xyz, shift.w, pivot.xyz, pivot.w,
                 rest.x, rest.y, rest.z);
}

/* From two texels alone. A piece in its place leaves the point exactly as it is, so that no seam
 * shows. */
vec3 moved(Piece piece, vec3 point) {
    vec3 swung = 2.0 * cross(piece.turn.xyz, cross(piece.turn.xyz, point) + piece.turn.w * point);
    return dot(piece.turn, piece.turn) * point + swung + piece.shift;
}
