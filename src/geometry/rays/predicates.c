/* After Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric
 * Predicates". A product of two floats is exact in a double, which keeps the sums short. */
#include "geometry/rays/predicates.h"

/* More than rounding can change a determinant, as a share of the sum of its terms' sizes. */
static const double ROUNDING = 1e-15;

/* An exact sum, as doubles of rising size whose bits do not overlap. */
typedef struct {
    int count;
    double parts[48];
} expansion;

static void add(expansion *sum, double value) {
    if (value == 0.0)
        return;
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        double part = sum->parts[i], total = value + part, taken = total - value;
        double lost = (value - (total - taken)) + (part - taken);
        if (lost != 0.0)
            sum->parts[kept++] = lost;
        value = total;
    }
    if (value != 0.0)
        sum->parts[kept++] = value;
    sum->count = kept;
}

static int sign_of(const expansion *sum) {
    return sum->count == 0 ? 0 : sum->parts[sum->count - 1] > 0.0 ? 1 : -1;
}

static void add_product(expansion *sum, double a, double b, double c) {
    double product = a * b, spread = product * (0x1p27 + 1.0), high = spread - (spread - product);
    add(sum, (product - high) * c);
    add(sum, high * c);
}

static void add_determinant(expansion *sum, vec3s a, vec3s b, vec3s c) {
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        add_product(sum, a.raw[i], b.raw[j], c.raw[k]);
        add_product(sum, -a.raw[i], b.raw[k], c.raw[j]);
    }
}

/* Whether `to - from` is exact in floats, as it is for neighbours. */
static bool subtract_exactly(vec3s *difference, vec3s to, vec3s from) {
    bool exact = true;
    for (int i = 0; i < 3; i++) {
        float rounded = difference->raw[i] = to.raw[i] - from.raw[i];
        exact &= (double)rounded + from.raw[i] == to.raw[i] &&
                 (double)to.raw[i] - rounded == from.raw[i];
    }
    return exact;
}

static int exact_side(const vec3s corners[3], vec3s point) {
    expansion sum;
    sum.count = 0;
    vec3s arms[3];
    bool is_short = true;
    for (int i = 0; i < 3; i++) {
        if (quarry_same_point(corners[i], point))
            return 0;
        is_short &= subtract_exactly(&arms[i], corners[i], point);
    }
    if (is_short) {
        add_determinant(&sum, arms[1], arms[0], arms[2]);
        return sign_of(&sum);
    }
    add_determinant(&sum, corners[1], corners[0], corners[2]);
    for (int i = 0; i < 3; i++)
        add_determinant(&sum, corners[i], corners[(i + 1) % 3], point);
    return sign_of(&sum);
}

typedef struct {
    const vec3s *corners;
    double normal[3], sizes[3];
} plane;

static inline plane plane_of(const vec3s p[3]) {
    double ux = (double)p[1].x - p[0].x, uy = (double)p[1].y - p[0].y, uz = (double)p[1].z - p[0].z;
    double vx = (double)p[2].x - p[0].x, vy = (double)p[2].y - p[0].y, vz = (double)p[2].z - p[0].z;
    return (plane){p,
                   {uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx},
                   {fabs(uy * vz) + fabs(uz * vy), fabs(uz * vx) + fabs(ux * vz),
                    fabs(ux * vy) + fabs(uy * vx)}};
}

static inline int side(const plane *p, vec3s point) {
    double x = (double)point.x - p->corners->x, y = (double)point.y - p->corners->y;
    double z = (double)point.z - p->corners->z;
    double height = p->normal[0] * x + p->normal[1] * y + p->normal[2] * z;
    double size = p->sizes[0] * fabs(x) + p->sizes[1] * fabs(y) + p->sizes[2] * fabs(z);
    if (fabs(height) >= ROUNDING * size)
        return (height > 0.0) - (height < 0.0);
    return exact_side(p->corners, point);
}

int quarry_side_of_plane(vec3s a, vec3s b, vec3s c, vec3s point) {
    const vec3s corners[] = {a, b, c};
    plane p = plane_of(corners);
    return side(&p, point);
}

int quarry_turn_about(vec3s a, vec3s b, vec3s c, int axis) {
    int i = axis == 2 ? 0 : axis + 1, j = axis == 0 ? 2 : axis - 1;
    double ax = a.raw[i], ay = a.raw[j], bx = b.raw[i], by = b.raw[j], cx = c.raw[i], cy = c.raw[j];
    double left = (bx - ax) * (cy - ay), right = (by - ay) * (cx - ax);
    if (fabs(left - right) >= ROUNDING * (fabs(left) + fabs(right)))
        return (left > right) - (left < right);
    const double terms[] = {ax * by, -ay * bx, bx * cy, -by * cx, cx * ay, -cy * ax};
    expansion sum;
    sum.count = 0;
    for (int term = 0; term < 6; term++)
        add(&sum, terms[term]);
    return sign_of(&sum);
}

int quarry_facing_axis(const vec3s corners[3]) {
    plane p = plane_of(corners);
    int best = fabs(p.normal[1]) > fabs(p.normal[0]);
    best = fabs(p.normal[2]) > fabs(p.normal[best]) ? 2 : best;
    for (int i = 0; i < 3; i++)
        if (quarry_turn_about(corners[0], corners[1], corners[2], (best + i) % 3))
            return (best + i) % 3;
    return -1;
}

/* For a segment in the triangle's plane: they meet unless an edge of either parts them. */
static bool meets_in_plane(vec3s p, vec3s q, const vec3s t[3]) {
    int axis = quarry_facing_axis(t);
    if (axis < 0)
        return false;
    int outside = -quarry_turn_about(t[0], t[1], t[2], axis), turns = 0;
    for (int i = 0; i < 3; i++) {
        if (quarry_turn_about(t[i], t[(i + 1) % 3], p, axis) == outside &&
            quarry_turn_about(t[i], t[(i + 1) % 3], q, axis) == outside)
            return false;
    }
    for (int i = 0; i < 3; i++)
        turns += quarry_turn_about(p, q, t[i], axis);
    return turns != 3 && turns != -3;
}

/* Whether a segment, whose ends are on these sides of the triangle's plane, meets the triangle. */
static bool segment_meets(vec3s p, vec3s q, int p_side, int q_side, const vec3s t[3]) {
    if (p_side == q_side)
        return p_side == 0 && meets_in_plane(p, q, t);
    int outside = p_side > q_side ? 1 : -1;
    for (int i = 0; i < 3; i++)
        if (quarry_side_of_plane(p, t[i], t[(i + 1) % 3], q) == outside)
            return false;
    return true;
}

/* The first `shared` corners of the two are the same. */
static bool meet(const vec3s a[3], const vec3s b[3], int shared) {
    const vec3s *both[] = {a, b};
    int sides[2][3];
    for (int which = 0; which < 2; which++) {
        plane other = plane_of(both[!which]);
        int sum = 0;
        for (int i = shared; i < 3; i++)
            sum += sides[which][i] = side(&other, both[which][i]);
        if (sum == 3 - shared || sum == shared - 3)
            return false;
    }
    if (shared == 2) {
        int axis = quarry_facing_axis(a);
        return axis >= 0 && quarry_turn_about(a[0], a[1], a[2], axis) ==
                                quarry_turn_about(b[0], b[1], b[2], axis);
    }
    /* If they share a corner and more, the edge opposite it in one of them meets the other. */
    for (int which = 0; which < 2; which++) {
        for (int i = shared; i < 3 - shared; i++) {
            int j = (i + 1) % 3;
            if (segment_meets(both[which][i], both[which][j], sides[which][i], sides[which][j],
                              both[!which]))
                return true;
        }
    }
    return false;
}

static inline void swap(vec3s *a, vec3s *b) {
    vec3s kept = *a;
    *a = *b;
    *b = kept;
}

bool quarry_triangles_cross(const vec3s first[3], const vec3s second[3]) {
    vec3s a[] = {first[0], first[1], first[2]}, b[] = {second[0], second[1], second[2]};
    int shared = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = shared; j < 3; j++) {
            if (quarry_same_point(a[i], b[j])) {
                swap(&a[i], &a[shared]);
                swap(&b[j], &b[shared++]);
                break;
            }
        }
    }
    return (shared == 3 || meet(a, b, shared)) && quarry_facing_axis(a) >= 0 &&
           quarry_facing_axis(b) >= 0;
}
