#include "image/fit.h"

void quarry_fit_add(quarry_fit *fit, const float *terms, float value, float weight) {
    for (int row = 0; row < fit->unknowns; row++) {
        double weighted = (double)weight * terms[row];
        fit->right[row] += weighted * value;
        for (int column = row; column < fit->unknowns; column++)
            fit->matrix[row][column] += weighted * terms[column];
    }
}

/* Gaussian elimination on the upper triangle. A positive definite matrix needs no pivoting. */
void quarry_fit_solve(quarry_fit *fit, float damping, float *solution) {
    int count = fit->unknowns;
    for (int pivot = 0; pivot < count; pivot++) {
        fit->matrix[pivot][pivot] += damping;
        for (int row = pivot + 1; row < count; row++) {
            double factor = fit->matrix[pivot][row] / fit->matrix[pivot][pivot];
            fit->right[row] -= factor * fit->right[pivot];
            for (int column = row; column < count; column++)
                fit->matrix[row][column] -= factor * fit->matrix[pivot][column];
        }
    }
    for (int row = count - 1; row >= 0; row--) {
        for (int column = row + 1; column < count; column++)
            fit->right[row] -= fit->matrix[row][column] * fit->right[column];
        fit->right[row] /= fit->matrix[row][row];
        solution[row] = (float)fit->right[row];
    }
}
