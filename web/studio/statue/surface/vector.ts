export type Vector = readonly [number, number, number];

export function vectorAt(values: ArrayLike<number> = [], first = 0): Vector {
  return [values[first] ?? 0, values[first + 1] ?? 0, values[first + 2] ?? 0];
}

export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** `from`, moved by `times` the `step`. */
export function along(from: Vector, step: Vector, times = 1): Vector {
  return [from[0] + times * step[0], from[1] + times * step[1], from[2] + times * step[2]];
}

export function scaled(vector: Vector, times: number): Vector {
  return along([0, 0, 0], vector, times);
}

export function normalised(vector: Vector): Vector {
  return scaled(vector, 1 / (Math.hypot(...vector) || 1));
}

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** Anticlockwise about axis 0, 1 or 2. */
export function turned(vector: Vector, axis: number, angle: number): Vector {
  const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
  const [a = 0, b = 0] = [vector[first], vector[second]];
  const result = [...vector];
  result[first] = a * Math.cos(angle) - b * Math.sin(angle);
  result[second] = a * Math.sin(angle) + b * Math.cos(angle);
  return vectorAt(result);
}

/** Grey clay under a light from the upper left, as a pixel of an ImageData's words. */
export function clay(x: number, y: number, z: number): number {
  // A file's triangles may face either way.
  const lit = Math.sign(z) * (-0.45 * x + 0.55 * y + 0.7 * z);
  const level = 62 + 165 * Math.max(lit, 0);
  return (255 << 24) | ((0.93 * level) << 16) | ((0.97 * level) << 8) | level;
}
