// The build leaves this import to the package's own script, which lies beside its WebAssembly.
export * from '../node/browser/index.js';
