/** Declares the buckets, functions, roles and state machine, and gives the outputs. Call it in an SST config's `run`. */
export function createStack(): Record<string, unknown>;
