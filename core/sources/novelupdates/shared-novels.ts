// Which tropes go together. Tropes are numbers here, and a novel is the numbers of its tropes.

const MAX_RELATED = 8;

/** One novel in common is no sign of anything. */
export const MIN_SHARED_NOVELS = 2;

export type Related = { trope: number; shared: number; overlap: number };

/**
 * For each trope, those with the largest share of the two's novels that have both: ranking by lift would favour
 * the rarest. Of equals, the lower number leads. Pairs are counted for one trope at a time, and never all kept.
 */
export function relatedTropes(novels: Int32Array[], tropeCount: number): Related[][] {
  const novelsOf = Array.from({ length: tropeCount }, (): Int32Array[] => []);
  for (const novel of novels) for (const trope of novel) novelsOf[trope].push(novel);
  const sizes = Int32Array.from(novelsOf, ({ length }) => length);
  const [shared, met] = [new Int32Array(tropeCount), new Int32Array(tropeCount)];

  return novelsOf.map((own, trope) => {
    const best: Related[] = [];
    if (own.length < MIN_SHARED_NOVELS) return best;
    let metCount = 0;
    for (const novel of own) {
      for (let i = 0; i < novel.length; i++) if (shared[novel[i]]++ === 0) met[metCount++] = novel[i];
    }
    for (let i = 0; i < metCount; i++) {
      const other = met[i];
      const both = shared[other];
      shared[other] = 0;
      if (other === trope || both < MIN_SHARED_NOVELS) continue;
      keepIfAmongBest(best, {
        trope: other,
        shared: both,
        overlap: both / (own.length + sizes[other] - both),
      });
    }
    return best;
  });
}

export function keepIfAmongBest(best: Related[], candidate: Related): void {
  let at = best.length;
  while (at > 0 && (candidate.overlap - best[at - 1].overlap || best[at - 1].trope - candidate.trope) > 0)
    at--;
  if (at === MAX_RELATED) return;
  best.splice(at, 0, candidate);
  if (best.length > MAX_RELATED) best.pop();
}
