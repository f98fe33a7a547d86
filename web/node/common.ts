// What the API exports in both Node and a browser, besides its functions.
export { flags } from './flags.js';
export type * from './options.js';
export * from './tables.js';
export * from './types.js';
