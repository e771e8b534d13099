// What a build is timed against: node bench/ingest/peer.mjs NAME FILE
// It is plain JavaScript so that no compiler's start is counted. It prints its result, wall time and CPU time.
import { hash } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { createGunzip, gunzipSync } from "node:zlib";

const MIB = 1 << 20;

const PEERS = {
  /** The bare query: count and sum of ratings by user and by book, in one scan on two threads. */
  async duckdb(file) {
    const { DuckDBInstance } = await import("@duckdb/node-api");
    const connection = await (await DuckDBInstance.create(":memory:", { threads: "2" })).connect();
    const result = await connection.runAndReadAll(
      `SELECT count(user_id)::INT AS users, count(book_id)::INT AS books, sum(n)::DOUBLE / 2 AS ratings,
              sum(total)::DOUBLE / 2 AS stars
       FROM (SELECT user_id, book_id, count(*) AS n, sum(rating) AS total FROM read_csv($1) WHERE rating > 0
             GROUP BY GROUPING SETS ((user_id), (book_id)))`,
      [file],
    );
    return result.getRowObjects()[0];
  },

  /** Drops repeats, sorts each person's events, and adds up the dwell of each turn, on two threads. */
  async "duckdb-events"(file) {
    const { DuckDBInstance } = await import("@duckdb/node-api");
    const connection = await (await DuckDBInstance.create(":memory:", { threads: "2" })).connect();
    const result = await connection.runAndReadAll(
      `SELECT count(DISTINCT user_id)::INT AS people, count(*) FILTER (new_turn)::INT AS turns,
              sum(gap) FILTER (event_type = 'close')::DOUBLE AS dwell, sum(metadata.value)::DOUBLE AS stars
       FROM (SELECT *, entity_id IS DISTINCT FROM lag(entity_id) OVER person AS new_turn,
                    timestamp - max(timestamp) FILTER (event_type = 'open') OVER person AS gap
             FROM (SELECT DISTINCT * FROM read_json($1, format = 'newline_delimited'))
             WINDOW person AS (PARTITION BY user_id ORDER BY timestamp))`,
      [file],
    );
    return result.getRowObjects()[0];
  },

  async papaparse(file) {
    const { default: Papa } = await import("papaparse");
    let rows = 0;
    await new Promise((complete, error) => {
      const chunk = ({ data }) => (rows += data.length);
      Papa.parse(createReadStream(file, "utf8"), { delimiter: ",", newline: "\n", chunk, complete, error });
    });
    return { rows };
  },

  async "gunzip-json"(file) {
    const text = createReadStream(file, { highWaterMark: MIB }).pipe(createGunzip({ chunkSize: MIB }));
    let [records, rest] = [0, ""];
    for await (const chunk of text.setEncoding("utf8")) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop();
      for (const line of lines) if (JSON.parse(line)) records++;
    }
    return { records };
  },

  /** The least that `verify` must do, on one thread: each table file of the release is hashed, gunzipped, hashed and parsed. */
  "read-release"(folder) {
    let rows = 0;
    for (const { path } of JSON.parse(readFileSync(join(folder, "public_manifest.json"), "utf8")).files) {
      const stored = readFileSync(join(folder, path));
      const content = gunzipSync(stored, { chunkSize: MIB });
      for (const bytes of [stored, content]) hash("sha256", bytes);
      for (let start = 0, end = 0; start < content.length; start = end + 1) {
        end = content.indexOf(10, start);
        if (JSON.parse(content.toString("utf8", start, end))) rows++;
      }
    }
    return { rows };
  },

  async "stream-json"(file) {
    const { streamArray } = await import("stream-json/streamers/stream-array.js");
    let records = 0;
    for await (const _ of createReadStream(file).pipe(streamArray.withParserAsStream())) records++;
    return { records };
  },
};

const [name, file] = process.argv.slice(2);
if (!Object.hasOwn(PEERS, name) || !file) {
  console.error(`usage: node bench/ingest/peer.mjs ${Object.keys(PEERS).join("|")} FILE`);
  process.exit(2);
}
const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
const result = await PEERS[name](file);
const { user, system } = process.cpuUsage(cpuBefore);
console.log(
  JSON.stringify({
    ...result,
    wall_ms: Math.round(performance.now() - started),
    cpu_ms: Math.round((user + system) / 1000),
  }),
);
