export function mapValues<A, B>(
  values: Record<string, A>,
  change: (value: A, name: string) => B,
): Record<string, B> {
  const changed: Record<string, B> = {};
  for (const name in values) changed[name] = change(values[name], name);
  return changed;
}
