/* Weighted linear least squares in a few unknowns. */
#pragma once

enum {
    QUARRY_MOST_UNKNOWNS = 16
};

/* The normal equations. Starts as {.unknowns = n}. */
typedef struct {
    int unknowns;
    double matrix[QUARRY_MOST_UNKNOWNS][QUARRY_MOST_UNKNOWNS];
    double right[QUARRY_MOST_UNKNOWNS];
} quarry_fit;

/* Asks that dot(terms, solution) be `value`. */
void quarry_fit_add(quarry_fit *fit, const float *terms, float value, float weight);

/* Uses the equations up. `damping` draws each unknown to 0 with that weight, and must be positive,
 * which makes every system solvable. */
void quarry_fit_solve(quarry_fit *fit, float damping, float *solution);

static inline float quarry_fit_predict(const float *terms, const float *solution, int unknowns) {
    float sum = 0.0f;
#pragma GCC unroll 16
    for (int i = 0; i < unknowns; i++)
        sum += terms[i] * solution[i];
    return sum;
}

/* A weight that lets outliers go (Geman and McClure): a quarter where the error is `scale`. */
static inline float quarry_robust_weight(float error, float scale) {
    float root = scale * scale / (scale * scale + error * error);
    return root * root;
}
