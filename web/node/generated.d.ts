// Modules that the type checker has no source for.

// web/build/makers.mjs resolves this import.
declare module 'makers:tables' {
  const tables: unknown;
  export default tables;
}

// The package is optional, so its own types may be missing.
declare module 'webgpu' {
  export function create(options: string[]): GPU;
}
