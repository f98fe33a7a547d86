// web/build/bundle.mjs resolves these imports.

/** Emscripten's glue for the program of that name in src/host/web. */
declare module 'glue:*' {
  const glue: import('./types').Glue<unknown>;
  export default glue;
}

/** A program as Base64. */
declare module '*.wasm.js' {
  const text: string;
  export default text;
}

declare module '*.css' {
  const text: string;
  export default text;
}
