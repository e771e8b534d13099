// Reads a log's timestamps into epoch milliseconds.
import { DateTime, Info, type Zone } from "luxon";
import { Failure } from "../../errors.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import { isMissing } from "../../io/formats/values.ts";

/** A number is told by its size. Between these bands lie dates written as digits, such as 20250115030000. */
const UNITS = [
  { from: 0, below: 1e10, times: 1000, over: 1 },
  { from: 1e11, below: 1e13, times: 1, over: 1 },
  { from: 1e14, below: 1e16, times: 1, over: 1e3 },
  { from: 1e17, below: 1e19, times: 1, over: 1e6 },
];

/** Year first, or day first between full stops. Groups: the date, hour, minute, second, its fraction, the zone. */
const WRITTEN =
  /^(\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?\.\d\d?\.\d{4})日?[T ,]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?)?$/i;

const QUARTERS_KEPT = 100_000;

export function timeReader(timezone: string | undefined): (value: unknown) => number {
  const usual = timezone === undefined ? undefined : zoneNamed(timezone);
  if (usual && !usual.isValid) {
    throw new Failure("bad_manifest", `\`timezone\` is "${timezone}", which is no time zone`, {
      hint: "Use a name such as Asia/Shanghai or UTC, or an offset such as +08:00.",
    });
  }
  // Finding a zone's offset costs more than all the rest of an event, and it changes only on a quarter hour.
  const quarters = new Map<string, number>();

  function ofText(text: string): number {
    const [, date, hour, minute, second = "0", fraction = "0", zone] = WRITTEN.exec(text) ?? [];
    if (date === undefined) return ofOtherText(text, usual);
    const quarter = Math.floor(Number(minute) / 15) * 15;
    const key = `${date} ${hour} ${quarter} ${zone}`;
    if (!quarters.has(key)) {
      if (quarters.size === QUARTERS_KEPT) quarters.clear();
      const parts = date.split(/\D/).map(Number);
      const [year, month, day] = parts[0] > 31 ? parts : parts.toReversed();
      const start = { year, month, day, hour: Number(hour), minute: quarter };
      quarters.set(
        key,
        DateTime.fromObject(start, { zone: zone ? zoneNamed(zone) : required(usual) }).toMillis(),
      );
    }
    const seconds = 60 * (Number(minute) - quarter) + Number(`${second}.${fraction}`);
    return Number(second) > 60 ? Number.NaN : (quarters.get(key) ?? 0) + Math.round(1000 * seconds);
  }

  return (value) => {
    if (typeof value === "number") return ofNumber(value);
    if (isMissing(value)) throw new BadRecord("timestamp is missing");
    const text = String(value)
      .normalize("NFKC")
      .trim()
      .replace(/^="(.*)"$|^'(.*)$/, "$1$2");
    if (/^\d+([.,]\d+)?$/.test(text)) return ofNumber(Number(text.replace(",", ".")));
    if (/^\d{1,3}([,. '])\d{3}(\1\d{3})+$/.test(text)) return ofNumber(Number(text.replace(/\D/g, "")));
    const time = ofText(text);
    if (time >= 0) return time;
    throw new BadRecord("timestamp is neither epoch milliseconds nor a date and time in ISO 8601");
  };
}

function zoneNamed(name: string): Zone {
  const offset = /^(?:Z|UTC|GMT)?(?:([+-]\d\d?)(?::?(\d\d))?)?$/i.exec(name);
  return Info.normalizeZone(offset ? `UTC${offset[1] ?? "+0"}:${offset[2] ?? "00"}` : name);
}

function required(zone: Zone | undefined): Zone {
  if (zone) return zone;
  throw new BadRecord("timestamp has no time zone (set the source's `timezone`)");
}

function ofNumber(value: number): number {
  if (value > 20_000 && value < 80_000 && !Number.isInteger(value))
    throw new BadRecord("timestamp is a spreadsheet's count of days (format it as a date and time)");
  if (value >= 19_700_101 && value <= 21_001_231) throw new BadRecord("timestamp has no time of day");
  for (const { from, below, times, over } of UNITS) {
    if (value >= from && value < below) return Math.round((value * times) / over);
  }
  throw new BadRecord("timestamp is a number that is no time since 1970");
}

function ofOtherText(text: string, usual: Zone | undefined): number {
  if (/^\d([.,]\d+)?e\+\d+$/i.test(text)) throw new BadRecord("timestamp was rounded to scientific notation");
  if (/^\d\d?[-/]\d\d?[-/]\d\d/.test(text))
    throw new BadRecord("timestamp may have its day or its month first (write it year first)");
  if (/^[\d./-]+$/.test(text)) throw new BadRecord("timestamp has no time of day");
  const named = /^(?:(\d\d?)[ -]([a-z]{3})[a-z]*|([a-z]{3})[a-z]* (\d\d?),?)[ -](\d{4}),? ([\d:]+)$/i.exec(
    text,
  );
  if (named) {
    const [, day = named[4], month = named[3], , , year, time] = named;
    const format = `d MMM y H:mm${time.split(":").length > 2 ? ":ss" : ""}`;
    return DateTime.fromFormat(`${day} ${month} ${year} ${time}`, format, {
      zone: required(usual),
      locale: "en-US",
    }).toMillis();
  }
  if (!/^\d{8}T/.test(text)) return DateTime.fromRFC2822(text).toMillis();
  return DateTime.fromISO(text, { zone: /T.*[Z+-]/.test(text) ? "utc" : required(usual) }).toMillis();
}
