// A header's length in eight bytes, the header in JSON, and then the numbers. All is little-endian.
import { LAYOUT, sizeOf } from "../../readers/learned/layout.ts";

const LENGTH_BYTES = 8;

/** The header depends on the layout alone, so comparing it is enough to check a file's shapes. */
function header(): Buffer {
  let end = 0;
  const tensors = Object.entries(LAYOUT).map(([name, { rows, columns }]) => {
    const start = end;
    end += rows * columns * Float32Array.BYTES_PER_ELEMENT;
    return [name, { dtype: "F32", shape: [rows, columns], data_offsets: [start, end] }];
  });
  const json = JSON.stringify(Object.fromEntries(tensors));
  const padded = json.padEnd(LENGTH_BYTES * Math.ceil(json.length / LENGTH_BYTES));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeBigUInt64LE(BigInt(padded.length));
  return Buffer.concat([length, Buffer.from(padded)]);
}

export function toSafetensors(packed: Float32Array): Buffer {
  return Buffer.concat([header(), new Uint8Array(packed.slice().buffer)]);
}

/** Undefined unless the bytes hold this network's weights, as `toSafetensors` writes them. */
export function fromSafetensors(bytes: Buffer): Float32Array | undefined {
  const [expected, packed] = [header(), new Float32Array(sizeOf(LAYOUT))];
  if (bytes.length !== expected.length + packed.byteLength) return undefined;
  bytes.copy(new Uint8Array(packed.buffer), 0, expected.length);
  return expected.equals(bytes.subarray(0, expected.length)) && packed.every(Number.isFinite)
    ? packed
    : undefined;
}
