// The exchange algorithm: each item moves to the class that makes the pairs of classes likeliest.

/** How often each item is followed by each other, as `first * items + second`. */
export type PairCounts = Map<number, number>;

const ROUNDS = 5;

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);

/** Items are in order of frequency. The first `fixed` each keep a class to themselves. */
export function cluster(pairs: PairCounts, items: number, classes: number, fixed: number): number[] {
  const free = classes - fixed;
  const classOf = Array.from({ length: items }, (_, item) =>
    item < fixed ? item : fixed + ((item - fixed) % free),
  );
  const [after, before] = [0, 1].map(() => classOf.map((): [other: number, count: number][] => []));
  const [joint, sizes] = [new Float64Array(classes * classes), new Float64Array(classes)];
  for (const [pair, count] of pairs) {
    const [first, second] = [Math.floor(pair / items), pair % items];
    after[first].push([second, count]);
    before[second].push([first, count]);
    joint[classOf[first] * classes + classOf[second]] += count;
    sizes[classOf[first]] += count;
  }
  const byClass = (item: number, neighbours: [number, number][]): [number, number][] => {
    const sums = new Map<number, number>();
    for (const [other, count] of neighbours)
      if (other !== item) sums.set(classOf[other], (sums.get(classOf[other]) ?? 0) + count);
    return [...sums];
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (let item = fixed; item < items; item++) {
      const [right, left] = [byClass(item, after[item]), byClass(item, before[item])];
      const own = pairs.get(item * items + item) ?? 0;
      const size = right.reduce((sum, [, count]) => sum + count, own);
      const put = (to: number, sign: number): void => {
        for (const [other, count] of right) joint[to * classes + other] += sign * count;
        for (const [other, count] of left) joint[other * classes + to] += sign * count;
        joint[to * classes + to] += sign * own;
        sizes[to] += sign * size;
      };
      const gainIn = (to: number): number => {
        const grown = (cell: number, count: number): number =>
          xLogX(joint[cell] + count) - xLogX(joint[cell]);
        let [gain, within] = [2 * (xLogX(sizes[to]) - xLogX(sizes[to] + size)), own];
        for (const [other, count] of right)
          if (other === to) within += count;
          else gain += grown(to * classes + other, count);
        for (const [other, count] of left)
          if (other === to) within += count;
          else gain += grown(other * classes + to, count);
        return gain + grown(to * classes + to, within);
      };
      put(classOf[item], -1);
      const gains = Array.from({ length: free }, (_, at) => gainIn(fixed + at));
      classOf[item] = fixed + gains.indexOf(Math.max(...gains));
      put(classOf[item], 1);
    }
  }
  return classOf;
}
