// Inner loops in WebAssembly's text format, for the few places where JavaScript's checks on each byte cost too much.
import compile from "watr/compile";

/** Node has it, but TypeScript declares it only for browsers. */
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object) => { exports: { run: Run; memory: Memory } };
};
type Memory = { buffer: ArrayBuffer; grow(pages: number): number };
type Run = (...integers: number[]) => number;

const PAGE_BYTES = 1 << 16;

/** A loop may read this far past the bytes that it was given. */
const SLACK_BYTES = 32;

/** A function named `run`, with a memory of its own. Compiling takes some milliseconds, so make one when first needed. */
export class Kernel {
  readonly run: Run;
  readonly #memory: Memory;
  #bytes: Buffer;

  constructor(source: string) {
    const binary = compile(`(module (memory (export "memory") 1) ${source})`);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary));
    this.run = exports.run;
    this.#memory = exports.memory;
    this.#bytes = Buffer.from(this.#memory.buffer);
  }

  /** Puts a table at the start of its memory. */
  holding(table: ArrayBufferView): this {
    this.memory(table.byteLength).set(new Uint8Array(table.buffer, table.byteOffset, table.byteLength));
    return this;
  }

  /** Its memory, of at least `size` bytes. Growing keeps the contents, but ends every earlier view of them. */
  memory(size: number): Buffer {
    const missing = size + SLACK_BYTES - this.#bytes.length;
    if (missing > 0) {
      this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
      this.#bytes = Buffer.from(this.#memory.buffer);
    }
    return this.#bytes;
  }
}
