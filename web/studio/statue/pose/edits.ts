// How the figure stands, and the edits that change it.
import {
  adjustOptions,
  listOf,
  numbersOf,
  project,
  rounded,
  setOptions,
} from '../../state/project';
import { modelKeyOf, type Changes } from '../../state/project';
import { latest } from '../maker';
import { cross, dot, radians, scaled, turned, vectorAt, type Vector } from '../surface/vector';

/** The options that hold places in the statue's frame. */
const LANDMARKS = ['chin', 'chest', 'collarbones', 'neck-pivot'];
const MARKS = ['wound', 'crack-line', 'spare', 'fair'];
const AXES = ['x', 'y', 'z', '-x', '-y', '-z'];
export const MOST_CUT = 0.9;

function report() {
  return latest.value?.modelKey === modelKeyOf(project.value) ? latest.value.report : undefined;
}

function axisVector(name: string): Vector {
  const place = AXES.indexOf(name);
  return vectorAt([0, 1, 2].map((axis) => (axis === place % 3 ? (place < 3 ? 1 : -1) : 0)));
}

function axisName(vector: Vector): string | undefined {
  return AXES.find((name) => dot(axisVector(name), vector) > 0.5);
}

/** The statue's x, y and z in the file's frame, before any tilt. */
function fileAxes(): [Vector, Vector, Vector] {
  const recipe = project.value.recipes.statue;
  const up = axisVector(String(recipe.up ?? report()?.up ?? 'y'));
  const fronts = [recipe.front, report()?.front, 'z', '-y'].map((name) => axisVector(String(name)));
  const front = fronts.find((one) => dot(one, one) === 1 && dot(one, up) === 0) as Vector;
  return [cross(up, front), up, front];
}

export function tilt(): Vector {
  return vectorAt(numbersOf(project.value.recipes.statue.rotate));
}

/** Carries a vector of the file into the standing figure's frame. */
export function standing(angles: Vector): (vector: Vector) => Vector {
  const [right, up, front] = fileAxes();
  return (vector) =>
    angles.reduce<Vector>(
      (so, angle, axis) => turned(so, axis, radians(angle)),
      [dot(vector, right), dot(vector, up), dot(vector, front)],
    );
}

/** Places and tilts mean nothing once the figure stands another way, so they go. */
export function turnQuarter(axis: number, sign: number): void {
  const axes = fileAxes();
  const inFile = (vector: Vector) => {
    const turn = turned(vector, axis, (-sign * Math.PI) / 2);
    const longest = turn.findIndex((part) => Math.abs(part) > 0.5);
    return axisName(scaled(axes[longest] as Vector, turn[longest] as number));
  };
  const dropped = [...LANDMARKS, ...MARKS, 'rotate', 'cut', 'align', 'turn', 'neck-radius'];
  setOptions('statue', {
    ...Object.fromEntries(dropped.map((name) => [name, undefined])),
    up: inFile([0, 1, 0]),
    front: inFile([0, 0, 1]),
  });
}

export function setTilt(angles: Vector): void {
  adjustOptions('statue', { rotate: angles.some(Boolean) ? angles : undefined });
}

export function cutFraction(): number {
  const { cut } = project.value.recipes.statue;
  return cut === undefined || cut === 'auto' ? (report()?.cut_fraction ?? 0) : Number(cut) || 0;
}

/** The statue's frame is scaled about the crown by a new cut, and places follow the stone. */
export function setCut(wanted: number): void {
  const cut = Math.round(100 * Math.min(Math.max(wanted, 0), MOST_CUT)) / 100;
  const scale = (1 - cutFraction()) / (1 - cut);
  const moved = (values: number[]) =>
    rounded(
      values.map((value, i) => {
        return i % 3 === 1 || values.length === 1 ? 1 - (1 - value) * scale : value * scale;
      }),
    );
  const recipe = project.value.recipes.statue;
  const changes: Changes = { cut: cut ? String(cut) : 'none', align: undefined };
  for (const name of LANDMARKS) {
    changes[name] = moved(numbersOf(recipe[name]));
  }
  for (const name of MARKS) {
    changes[name] = listOf(recipe[name]).map((text) => {
      return numbersOf(text).some(Number.isNaN) ? text : moved(numbersOf(text)).join();
    });
  }
  adjustOptions('statue', changes);
}
