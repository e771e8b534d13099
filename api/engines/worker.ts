// A worker thread's side of the local engine: what Lambda's runtime does for a handler.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { workerData } from "piscina";
import type { Handler } from "../../functions/runtime.ts";

export type Invocation = { bundle: string; event: unknown; timeoutMs: number };

/** An error crosses as Lambda reports one, because the structured clone would lose its name. */
export type Reply =
  { result: unknown } | { error: { errorType: string; errorMessage: string; trace: string[] } };

const LARGE_HEAP_BYTES = 128 << 20;

// The bundles to load ahead, if any. If one cannot be loaded, its first call says so.
for (const bundle of (workerData ?? []) as string[]) import(bundle).catch(() => undefined);

export default async function invoke({ bundle, event, timeoutMs }: Invocation): Promise<Reply> {
  const deadline = Date.now() + timeoutMs;
  try {
    const { handler } = (await import(bundle)) as { handler: Handler<unknown> };
    return { result: await handler(event, { getRemainingTimeInMillis: () => deadline - Date.now() }) };
  } catch (thrown) {
    const { name, message, stack = "" } = thrown instanceof Error ? thrown : new Error(String(thrown));
    return { error: { errorType: name, errorMessage: message, trace: stack.split("\n") } };
  } finally {
    if (getHeapStatistics().used_heap_size > LARGE_HEAP_BYTES) collectGarbage();
  }
}

/** V8 would next collect at several times what a large task had held, and the tasks after it would fill all that. */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}
