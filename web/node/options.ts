// In the package, web/build/option_types.mjs replaces these types with each option's own.
import type { Options } from './types.js';

export type StatueOptions = Options;
export type CleanOptions = Options;
export type ExportOptions = Options;
export type ShatterOptions = Options;
export type RockOptions = Options;
export type InfoOptions = Options;
