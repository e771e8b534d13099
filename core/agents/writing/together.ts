/** As `Promise.all` of a map, but it fails only once all have ended, so that no answer in flight is lost. */
export async function together<T, U>(
  items: readonly T[],
  work: (item: T, at: number) => Promise<U>,
): Promise<U[]> {
  const results = await Promise.allSettled(items.map(work));
  return results.map((result) => {
    if (result.status === "rejected") throw result.reason;
    return result.value;
  });
}
