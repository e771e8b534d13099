// Ratios of sums over readers, with intervals from a cluster bootstrap: of novels, and then of their readers.

import type { Estimate } from "../../schemas/leaderboard.ts";
import { intervalOf } from "./bootstrap.ts";
import { Channel, Draws, streamOf } from "./draws.ts";
import { sumOf, tenThousandths, total } from "./numbers.ts";

/** Novels, and one novel's readers, are pooled beyond these, so that the cost does not grow with their number. */
const MAX_NOVELS = 500;
const MAX_GROUPS = 512;
const RESAMPLES = 1_000;

/** One novel's readers, assigned to groups in turn. */
type Cluster = { tops: number[]; bottoms: number[]; readers: number };

class Ratio {
  readonly clusters: Cluster[] = [];
  readonly #byNovel = new Map<string, Cluster>();
  #width = MAX_GROUPS;
  #groups = 0;

  add(novel: string, top: number, bottom: number): void {
    let cluster = this.#byNovel.get(novel);
    if (!cluster) {
      const at = this.#byNovel.size % MAX_NOVELS;
      this.clusters[at] ??= { tops: [], bottoms: [], readers: 0 };
      cluster = this.clusters[at];
      this.#byNovel.set(novel, cluster);
    }
    const group = cluster.readers++ % this.#width;
    if (group === cluster.tops.length) this.#groups++;
    cluster.tops[group] = (cluster.tops[group] ?? 0) + top;
    cluster.bottoms[group] = (cluster.bottoms[group] ?? 0) + bottom;
    while (this.#groups > MAX_GROUPS) this.#narrow();
  }

  #narrow(): void {
    this.#width /= 2;
    for (const sums of this.clusters.flatMap(({ tops, bottoms }) => [tops, bottoms])) {
      for (const [group, sum] of sums.splice(this.#width).entries()) sums[group] += sum;
    }
    this.#groups = sumOf(this.clusters, ({ tops }) => tops.length);
  }
}

function ratioIn(clusters: Cluster[]): number | null {
  const bottom = sumOf(clusters, ({ bottoms }) => total(bottoms));
  return bottom > 0 ? tenThousandths(sumOf(clusters, ({ tops }) => total(tops)) / bottom) : null;
}

/** Named ratios of sums. Each reader adds whole numbers to a ratio's numerator and denominator. */
export class Ratios {
  readonly #ratios = new Map<string, Ratio>();
  readonly #resamples = new Map<string, Uint8Array[]>();

  add(name: string, novel: string, top: number, bottom: number): void {
    const ratio = this.#ratios.get(name) ?? new Ratio();
    this.#ratios.set(name, ratio);
    ratio.add(novel, top, bottom);
  }

  readers(name: string): number {
    return sumOf(this.#clusters(name), ({ readers }) => readers);
  }

  value(name: string): number | null {
    return ratioIn(this.#clusters(name));
  }

  estimate(name: string): Estimate {
    return this.#estimate(this.#clusters(name));
  }

  /** One ratio less another that has the same readers and the same denominator. */
  difference(of: string, less: string): Estimate {
    const others = this.#clusters(less);
    return this.#estimate(
      this.#clusters(of).map((cluster, at) => ({
        ...cluster,
        tops: cluster.tops.map((top, group) => top - others[at].tops[group]),
      })),
    );
  }

  #estimate(clusters: Cluster[]): Estimate {
    const value = ratioIn(clusters);
    const [tops, bottoms] = [
      clusters.flatMap(({ tops }) => tops),
      clusters.flatMap(({ bottoms }) => bottoms),
    ];
    if (value === null || tops.length < 2) return { value, interval: null };
    const values: number[] = [];
    for (const times of this.#resample(clusters.map(({ tops }) => tops.length))) {
      let [top, bottom] = [0, 0];
      for (let group = 0; group < times.length; group++) {
        top += times[group] * tops[group];
        bottom += times[group] * bottoms[group];
      }
      if (bottom > 0) values.push(top / bottom);
    }
    return { value, interval: intervalOf(values) };
  }

  #clusters(name: string): Cluster[] {
    return this.#ratios.get(name)?.clusters ?? [];
  }

  /** For each resample, how often it draws each group, given how many groups each novel has. */
  #resample(sizes: number[]): Uint8Array[] {
    const known = this.#resamples.get(sizes.join());
    if (known) return known;
    const starts = sizes.map((_, novel) => total(sizes.slice(0, novel)));
    const stream = streamOf(0, "bootstrap");
    const resamples = Array.from({ length: RESAMPLES }, (_, resample) => {
      const [draws, times] = [new Draws(stream, resample), new Uint8Array(total(sizes))];
      let drawn = 0;
      for (const _ of sizes) {
        const novel = draws.below(sizes.length, drawn++, Channel.audit);
        for (let i = 0; i < sizes[novel]; i++)
          times[starts[novel] + draws.below(sizes[novel], drawn++, Channel.audit)]++;
      }
      return times;
    });
    this.#resamples.set(sizes.join(), resamples);
    return resamples;
  }
}

/** `Ratios` adds whole numbers. */
const UNITS = 10_000;

/** Means with 95% intervals, from a bootstrap of novels and then of their readers. */
export class Means {
  readonly #ratios = new Ratios();

  /** One reader's values. Those that are NaN are left out. */
  add(name: string, novel: string, values: number[]): void {
    const known = values.filter((value) => !Number.isNaN(value));
    if (known.length > 0)
      this.#ratios.add(name, novel, Math.round(UNITS * total(known)), UNITS * known.length);
  }

  of(name: string): Estimate {
    return this.#ratios.estimate(name);
  }
}
