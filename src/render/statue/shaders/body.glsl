/* Moves a vertex of the stone with its piece and the rig, for the colour and the shadow alike. */
#include "render/statue/shaders/pieces.glsl"
#include "render/statue/shaders/part.glsl"

/* Outside the view, so that a triangle of such vertices is dropped. */
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

struct Placed {
    bool is_hidden; /* on a wall between two pieces that are both in their places */
    vec3 point;
    vec4 turn;
    float gap; /* to the same point of the piece beyond */
    float loose;
    float own_dark;
    float height; /* before the rig poses it */
};

/* `numbers` are those of its own piece and the one beyond, which is below zero if there is none. */
Placed place_vertex(vec3 rest, float head, vec2 numbers) {
    Piece own = piece_at(int(numbers.x));
    Piece other = piece_at(int(max(numbers.y, 0.0)));
    Placed placed = Placed(false, moved(own, rest), normalize(own.turn), 1.0, own.loose, own.own_dark, 0.0);
    if (numbers.y >= 0.0) {
        placed.gap = distance(placed.point, moved(other, rest));
        placed.is_hidden = part == WALL && own.loose + other.loose == 0.0;
    }
    placed.height = placed.point.y;
    /* Of the two quaternions that make a turn, the one that stays far from -1. */
    if (after(about_up(rest_turn), own.turn).w < 0.0)
        placed.turn = -placed.turn;
    /* A loose piece of the neck no longer twists. */
    placed.turn = after(pose(placed.point, mix(head, own.head, own.loose)), placed.turn);
    return placed;
}
