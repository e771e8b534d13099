import { Kernel } from "../../kernel.ts";

const LF = 0x0a;

/** From this mean length on, it is quicker to search for each line's end than to copy and look at every byte. */
const LONG_LINE_BYTES = 32;
const SHORT_LINES_ALLOWED = 64;

/** Small enough to stay in the processor's cache. With fewer bytes than this, the kernel is not worth compiling. */
const WINDOW_BYTES = 1 << 16;

/** The line feeds among the first `end` bytes, sixteen at a time. */
const SOURCE = `
(func (export "run") (param $end i32) (result i32)
  (local $at i32) (local $count i32)
  (loop $next
    (local.set $count (i32.add (local.get $count)
      (i32.popcnt (i8x16.bitmask (i8x16.eq (v128.load (local.get $at)) (i8x16.splat (i32.const ${LF})))))))
    (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
  (local.get $count))`;

let kernel: Kernel | undefined;

/** It is fast because the one task that splits a file must count the lines of all of it. */
export function countLineFeeds(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) {
    if (count > SHORT_LINES_ALLOWED + at / LONG_LINE_BYTES && bytes.length - at >= WINDOW_BYTES)
      return count + countByWindows(bytes.subarray(at));
    count++;
  }
  return count;
}

function countByWindows(bytes: Buffer): number {
  kernel ??= new Kernel(SOURCE);
  const memory = kernel.memory(WINDOW_BYTES);
  let count = 0;
  for (let at = 0; at < bytes.length; at += WINDOW_BYTES) {
    const copied = bytes.copy(memory, 0, at, at + WINDOW_BYTES);
    memory.fill(0, copied, copied + 16);
    count += kernel.run(copied);
  }
  return count;
}
