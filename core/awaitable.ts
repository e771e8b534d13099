/** A value that may have to be waited for. Bulk simulation makes no promise, and so pays for none. */
export type Awaitable<T> = T | Promise<T>;

export function after<T, U>(value: Awaitable<T>, next: (value: T) => Awaitable<U>): Awaitable<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** For a caller that cannot wait. */
export function now<T>(value: Awaitable<T>): T {
  if (value instanceof Promise) throw new Error("this reader or agent must answer without waiting");
  return value;
}
