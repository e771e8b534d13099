// Reads a log's timestamps into epoch milliseconds.
import { DateTime, Info, type Zone } from "luxon";
import { DateOrder } from "../../../schemas/file-settings.ts";
import { Failure } from "../../errors.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import { isMissing } from "../../io/formats/values.ts";
import { dateIn } from "./dates.ts";

/** The true time lies in the `grain` milliseconds from `time`. A time with its seconds counts as exact, and has 1. */
export type Moment = { time: number; grain: number };

const [MINUTE, DAY] = [60_000, 86_400_000];
const ANY_TIME: Moment = { time: 0, grain: Number.MAX_SAFE_INTEGER };
const EXTREME_ZONES = ["+14:00", "-12:00"];

/** A count since 1970 is told by its size. */
const UNITS = [
  { from: 0, below: 1e10, times: 1000, over: 1 },
  { from: 1e11, below: 1e13, times: 1, over: 1 },
  { from: 1e14, below: 1e16, times: 1, over: 1e3 },
  { from: 1e17, below: 1e19, times: 1, over: 1e6 },
];

/** A spreadsheet counts days from 1899-12-30. These are 1970 and 2119, and as seconds both would be 1970's first day. */
const SERIAL = { epoch: 25_569, below: 80_000 };

/** Such as 202501151504, which as a count since 1970 would be in 1976. */
const DIGITS =
  /^((?:19[7-9]|20\d)\d(?:0\d|1[0-2])[0-3]\d)(?:T?([0-2]\d)([0-5]\d)(?:([0-5]\d)[.,]?(\d+)?)?(Z|[+-][\d:]+)?)?$/i;
const DIGITS_OF_A_DATE = /^(\d{8}|\d{12}|\d{14}|\d{17}|\d{8}T.*)$/i;

const CLOCK =
  /(?:T|,? at |[ ,:]+)(?<half>[上下]午)? ?(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)? ?(?:(?<meridiem>[ap])\.?m\b\.?)? ?(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?|[EMP]ST|[ECMP]DT|[a-z]+\/[\w/-]+)?(?: \([^()]*\))?$/i;

const MAX_LENGTH = 100;
const QUARTERS_KEPT = 100_000;

export type TimeReader = (value: unknown, order?: DateOrder) => Moment;

/** What it gives throws `BadRecord`, or `OrderUnknown` for a date such as 01/02/2025 without an `order`. */
export function timeReader(timezone: string | undefined): TimeReader {
  const usual = timezone === undefined ? undefined : zoneNamed(timezone);
  if (usual && !usual.isValid) {
    throw new Failure("bad_manifest", `\`timezone\` is "${timezone}", which is no time zone`, {
      hint: "Use a name such as Asia/Shanghai or UTC, or an offset such as +08:00.",
    });
  }
  // Finding a zone's offset costs more than all the rest of an event, and it changes only on a quarter hour.
  const quarters = new Map<string, number>();

  function ofText(text: string, order?: DateOrder): Moment {
    const clock = CLOCK.exec(text);
    const { minute = "0", second, fraction = "0", zone } = clock?.groups ?? {};
    const [date, hour] = [text.slice(0, clock?.index), hourOf(clock?.groups)];
    const quarter = Math.floor(Number(minute) / 15) * 15;
    const key = `${date} ${hour} ${quarter} ${zone} ${order}`;
    if (!quarters.has(key)) {
      const day = dateIn(date, order);
      if (!day) return { time: DateTime.fromRFC2822(text).toMillis(), grain: 1 };
      if (quarters.size === QUARTERS_KEPT) quarters.clear();
      const start = DateTime.fromObject(
        { ...day, hour, minute: quarter },
        { zone: zone ? zoneNamed(zone) : required(usual) },
      );
      // In the hour that a zone has twice, Luxon's own choice depends on today's offset.
      quarters.set(key, Math.min(...start.getPossibleOffsets().map((one) => one.toMillis())));
    }
    const seconds = 60 * (Number(minute) - quarter) + Number(`${second ?? 0}.${fraction}`);
    const time = Number(second) > 60 ? Number.NaN : (quarters.get(key) ?? 0) + Math.round(1000 * seconds);
    return { time, grain: clock ? (second ? 1 : MINUTE) : DAY };
  }

  return (value, order) => {
    if (typeof value === "number" && value >= 1e12 && value < 1e13)
      return { time: Math.round(value), grain: 1 };
    if (isMissing(value)) throw new BadRecord("timestamp is missing");
    const text = tidied(value);
    if (/^\d([.,]\d+)?e\+\d+$/i.test(text))
      throw new BadRecord("timestamp was rounded to scientific notation");
    const written = ofDigits(text) ?? ofSerial(text) ?? text;
    const moment = /^\d+(\.\d+)?$/.test(written) ? ofCount(Number(written)) : ofText(written, order);
    if (moment.time >= 0) return moment;
    throw new BadRecord("timestamp is neither a count since 1970 nor a date and time");
  };
}

/** For a request that must be obeyed whatever its time says: every moment that it could mean. */
export function spanReader(timezone: string | undefined): TimeReader {
  const readers = (timezone === undefined ? EXTREME_ZONES : [timezone]).map(timeReader);
  return (value, order) => {
    const orders = order ? [order] : DateOrder.options;
    const moments = readers.flatMap((read) =>
      orders.flatMap((each) => {
        try {
          return read(value, each);
        } catch (error) {
          if (error instanceof BadRecord) return [];
          throw error;
        }
      }),
    );
    // A time of 0 stands for none.
    if (moments.every(({ time }) => time === 0)) return ANY_TIME;
    const time = Math.min(...moments.map((one) => one.time));
    return { time, grain: Math.max(...moments.map((one) => one.time + one.grain)) - time };
  };
}

/** A timestamp's date as it is written, without its time of day. */
export function dateTextOf(value: unknown): string {
  return typeof value === "string" ? tidied(value).replace(CLOCK, "") : "";
}

/** Without a spreadsheet's guards and separators of thousands, and with a point for a decimal comma. */
function tidied(value: unknown): string {
  const text = String(value)
    .slice(0, MAX_LENGTH)
    .normalize("NFKC")
    .trim()
    .replace(/^="(.*)"$|^'(.*)$/, "$1$2")
    // As .NET, Java and Oracle write a time.
    .replace(/^\/Date\((\d+)(?:[+-]\d+)?\)\/$/, "$1")
    .replace(/^([a-z]{3} [a-z]{3} +\d\d?) ([\d:]{8}(?: \S+)?) (\d{4})$/i, "$1 $3 $2")
    .replace(/ (\d\d)\.(\d\d)\.(\d\d)(?=[. ]|$)/, " $1:$2:$3");
  if (/^\d{1,3}([,. '])\d{3}(\1\d{3})+$/.test(text)) return text.replace(/\D/g, "");
  return text.replace(/^(\d+),(\d+)$/, "$1.$2").replace(/^(\d+)\.00?$/, "$1");
}

function ofDigits(digits: string): string | undefined {
  const isShort = /^[1-3]\d{11}$/.test(digits) && !DIGITS.test(digits);
  const text = isShort ? `20${digits}` : digits;
  const [, date, hour, minute, second, fraction = "0", zone = ""] =
    (DIGITS_OF_A_DATE.test(text) && DIGITS.exec(text)) || [];
  if (!date) return;
  const clock = hour ? ` ${hour}:${minute}${second ? `:${second}.${fraction}` : ""}${zone}` : "";
  return date.replace(/(....)(..)(..)/, "$1-$2-$3") + clock;
}

/** Five decimals tell the second. With fewer, the time is taken to the minute. */
function ofSerial(text: string): string | undefined {
  const [, days, decimals = ""] = /^(\d{5})(?:\.(\d+))?$/.exec(text) ?? [];
  if (!(Number(days) >= SERIAL.epoch && Number(days) < SERIAL.below)) return;
  const unit = decimals.length >= 5 ? 1000 : MINUTE;
  const clock = new Date(Math.round(((Number(text) - SERIAL.epoch) * DAY) / unit) * unit).toISOString();
  return clock.slice(0, decimals === "" ? 10 : unit === MINUTE ? 16 : 19);
}

function ofCount(value: number): Moment {
  for (const { from, below, times, over } of UNITS) {
    if (value >= from && value < below) return { time: Math.round((value * times) / over), grain: 1 };
  }
  throw new BadRecord("timestamp is a number that is no time since 1970");
}

function hourOf({ hour = "0", meridiem, half }: Record<string, string | undefined> = {}): number {
  if (!(meridiem ?? half) || Number(hour) > 12) return Number(hour);
  return (Number(hour) % 12) + (meridiem?.toLowerCase() === "p" || half === "下午" ? 12 : 0);
}

function zoneNamed(name: string): Zone {
  const [, coast, season] = /^([ECMP])([SD])T$/.exec(name) ?? [];
  if (coast) return zoneNamed(`-${5 + "ECMP".indexOf(coast) - Number(season === "D")}`);
  const offset = /^(?:Z|UTC|GMT)?(?:([+-]\d\d?)(?::?(\d\d))?)?$/i.exec(name);
  return Info.normalizeZone(offset ? `UTC${offset[1] ?? "+0"}:${offset[2] ?? "00"}` : name);
}

function required(zone: Zone | undefined): Zone {
  if (zone) return zone;
  throw new BadRecord("timestamp has no time zone (set the source's `timezone`)");
}
