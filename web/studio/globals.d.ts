// web/build/studio.mjs defines these.

/** The names in pictures/, such as "stone-black". */
declare const PICTURES: readonly string[];
/** Whether the build had the demo's figure to put in samples/. */
declare const HAS_SAMPLE: boolean;

declare module '*.html' {
  const text: string;
  export default text;
}
