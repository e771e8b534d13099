/** The positions of the items, in groups: two that share a key, even through others, are in one. */
export function groupsOf(keysOfItems: string[][]): number[][] {
  const holders = new Map<string, number[]>();
  for (const [item, keys] of keysOfItems.entries()) {
    for (const key of keys) holders.get(key)?.push(item) ?? holders.set(key, [item]);
  }
  const placed = new Set<number>();
  const groups: number[][] = [];
  for (const first of keysOfItems.keys()) {
    if (placed.has(first)) continue;
    const group = new Set([first]);
    for (const item of group) {
      placed.add(item);
      for (const key of keysOfItems[item]) {
        for (const other of holders.get(key) ?? []) group.add(other);
        holders.delete(key);
      }
    }
    groups.push([...group]);
  }
  return groups;
}
