// Exits with 0 if WebGPU works here, and otherwise prints why not. gpu.ts runs it.
import { connect } from './dawn.js';

connect().then(
  () => process.exit(0),
  (error: Error) => process.stdout.write(error.message, () => process.exit(1)),
);
