// web/build/makers.mjs resolves this import.
declare module 'makers:tables' {
  const tables: unknown;
  export default tables;
}
