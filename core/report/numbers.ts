// Numbers as documents show them, without Intl, whose output depends on the machine.
import type { Estimate } from "../../schemas/leaderboard.ts";

export function count(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function percent(share: number, digits = 1): string {
  return `${(share * 100).toFixed(digits)}%`;
}

export function decimal(value: number | null, digits = 2): string {
  if (value === null) return "n/a";
  return value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

/** A number of decimal places, or another way to show a figure. */
type Format = number | ((value: number | null) => string);

function formatted(value: number | null, format: Format): string {
  return typeof format === "number" ? decimal(value, format) : format(value);
}

/** "0.43 to 0.48". */
export function range(interval: Estimate["interval"], format: Format): string {
  return interval?.map((end) => formatted(end, format)).join(" to ") ?? "n/a";
}

/** "0.45 (0.43 to 0.48)", or the value alone if it has no interval. */
export function withInterval({ value, interval }: Estimate, format: Format): string {
  return formatted(value, format) + (interval ? ` (${range(interval, format)})` : "");
}

const UNITS = ["kB", "MB", "GB", "TB"];

export function size(bytes: number): string {
  let [value, shown] = [bytes, `${bytes} B`];
  for (const unit of UNITS) {
    if (value < 1000) break;
    value /= 1000;
    shown = `${value.toFixed(1)} ${unit}`;
  }
  return shown;
}
