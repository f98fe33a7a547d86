// web/build/bundle.mjs resolves these imports.

/** A program as Base64. */
declare module '*.wasm.js' {
  const text: string;
  export default text;
}

declare module '*.css' {
  const text: string;
  export default text;
}
