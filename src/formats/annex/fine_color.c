#include "formats/annex/fine_color.h"

/* In steps of 8 bits. */
static const float ROUNDING = 0.03f, FLOAT_ROUNDING = 0.001f;

const quarry_property *quarry_fine_colors(const quarry_mesh *mesh) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    for (size_t i = 0; mesh->colors && i < annex->property_count; i++) {
        if (annex->properties[i].is_fine_color)
            return &annex->properties[i];
    }
    return NULL;
}

static vec4s steps_of(quarry_rgba color) {
    return (vec4s){{color.r, color.g, color.b, color.a}};
}

bool quarry_refines(vec4s fine, quarry_rgba color) {
    bool is_near = true;
    for (int i = 0; i < 4; i++)
        is_near &= fabsf(fine.raw[i] * UINT8_MAX - steps_of(color).raw[i]) <= 1;
    return is_near;
}

vec4s quarry_vertex_color(const quarry_mesh *mesh, const quarry_property *fine, size_t vertex) {
    vec4s color = {0};
    for (int i = 0; fine && i < 4; i++)
        color.raw[i] = glm_clamp_zo((float)fine->values[4 * vertex + i]);
    return fine && quarry_refines(color, mesh->colors[vertex])
               ? color
               : glms_vec4_divs(steps_of(mesh->colors[vertex]), UINT8_MAX);
}

bool quarry_needs_more_bits(vec4s color, bool is_exact) {
    bool found = false;
    for (int i = 0; i < 4; i++) {
        float steps = color.raw[i] * UINT8_MAX;
        found |= fabsf(steps - rintf(steps)) > (is_exact ? FLOAT_ROUNDING : ROUNDING);
    }
    return found;
}

vec4s quarry_linear_color(vec4s srgb) {
    for (int i = 0; i < 3; i++)
        srgb.raw[i] = quarry_srgb_to_linear(srgb.raw[i]);
    return srgb;
}

vec4s quarry_srgb_color(vec4s linear) {
    for (int i = 0; i < 3; i++)
        linear.raw[i] = linear.raw[i] >= 1 ? 1 : quarry_linear_to_srgb(fmaxf(linear.raw[i], 0));
    linear.a = glm_clamp_zo(linear.a);
    return linear;
}
