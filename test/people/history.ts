// Plays a seeded order of all that can happen to a log, and holds the store to a plain model of it after every step.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect } from "vitest";
import { releasesThatDrewOn } from "../../core/audit/drew-on.ts";
import { openStore, parseLocation } from "../../core/io/store/location.ts";
import { collect, inParallel, listAll } from "../../core/io/store/objects.ts";
import { modelsThatDrewOn } from "../../core/personal/models.ts";
import { heldOn } from "../../core/personal/subject.ts";
import { readIndex } from "../../core/release/catalog.ts";
import { writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { ALL, holding, jsonl, logSource, NOVELS, reading, START } from "../support/event-logs.ts";
import { tempFolder } from "../support/temp.ts";

const DAY = 86_400_000;
const STEPS = ["append", "build", "train", "forget", "delete", "retention", "gc"];
const wordsOf = (user) => `${user} spoke.`;

/** Each step `rounds` times and in any order, with builds between them. */
function stepsFor(seed, rounds) {
  const all = Array(rounds)
    .fill([...STEPS, "build", "append"])
    .flat();
  const [order] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed, numRuns: 1 });
  return ["append", "build", ...order, "build", "gc"];
}

export async function playHistory(seed, rounds, address = join(tempFolder(), "store")) {
  const store = await openStore(parseLocation(address));
  const luck = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 500 });
  const pick = (items) => items[luck.pop() % items.length];
  const project = writeProject(
    { sources: [NOVELS, logSource({ consent: ALL })] },
    { "logs/0.jsonl": jsonl(reading("stays", "hello", {}, [1], START + 900 * DAY)) },
  );
  const run = (...args) => cliJson([...args, "--store", address]);
  const file = () => join(project.folder, `logs/${pick([0, 0, 1, 2])}.jsonl`);

  /** Person n reads on day n. `stored` is set by the first build that sees them, and `row` by the first that releases them. */
  const people = [];
  const [releases, models] = [new Map(), []];
  let [retainedFrom, builtFrom] = [0, 0];
  const present = () => people.filter(({ left }) => !left);

  const ACTIONS = {
    append() {
      for (let count = 0; count < 6; count++) {
        const person = {
          day: people.length,
          user: `person-${people.length}-x`,
          released: pick([true, true, false]),
        };
        people.push(person);
        appendFileSync(
          file(),
          jsonl(
            reading(
              person.user,
              wordsOf(person.user),
              { may_release: person.released },
              [1, 2],
              START + person.day * DAY,
            ),
          ),
        );
      }
      // Those who left come back in later exports.
      for (const { user } of people.filter(({ left }) => left))
        appendFileSync(file(), jsonl(reading(user, wordsOf(user), {}, [3], START + 800 * DAY)));
    },
    async build() {
      const { version } = await run("build", project.manifest, "--workers", "1");
      for (const person of people) Object.assign(person, { stored: true, left: person.left || person.asked });
      builtFrom = retainedFrom;
      const read = present().filter(({ day }) => day >= retainedFrom);
      for (const person of read) person.erased = false;
      releases.set(version, read);
    },
    async train() {
      const [{ latest }, out] = [await readIndex(store, "tiny"), tempFolder()];
      const { status, stderr } = await cli([
        "train",
        "tiny@latest",
        "--source",
        "app",
        "--epochs",
        "1",
        "--out",
        out,
        "--store",
        address,
      ]);
      if (status === 0) models.push({ out, people: releases.get(latest).filter(({ left }) => !left) });
      else expect(stderr).toMatch(latest ? /A later file has taken its place/ : /withdrawn/);
    },
    async forget() {
      const person = pick(present().filter((one) => one.stored && one.day >= builtFrom));
      if (!person) return;
      await run("forget", person.user, "--source", "app");
      person.left = true;
    },
    delete() {
      const person = pick(present());
      appendFileSync(file(), jsonl([{ user_id: person.user, event_type: "delete" }]));
      person.asked = true;
    },
    retention() {
      const as_of = new Date(START + (++retainedFrom + 30) * DAY).toISOString().slice(0, 10);
      project.write({ sources: [NOVELS, logSource({ consent: ALL, retain_days: 30, as_of })] });
    },
    async gc() {
      await run("gc");
      for (const person of people) person.erased = person.day < builtFrom;
    },
  };

  async function check(step) {
    const objects = await inParallel(await listAll(store, ""), async ({ key }) => [
      key,
      await collect(store.read(key)),
    ]);
    const outside = objects.filter(([key]) => !key.startsWith("releases/"));
    const { versions } = await readIndex(store, "tiny");
    for (const { version, withdrawal } of versions) {
      const due = releases.get(version).filter(({ released }) => released);
      expect(Boolean(withdrawal), `${step}: ${version} is withdrawn`).toBe(due.some(({ left }) => left));
      const lines = objects
        .filter(([key]) => key.startsWith(`releases/tiny/${version}/data/human_observations/`))
        .flatMap(([, bytes]) => String(gunzipSync(bytes)).split("\n"));
      for (const person of people) {
        const rows = lines.filter((line) => line.includes(wordsOf(person.user)));
        if (due.includes(person)) person.row ??= rows[0];
        expect(rows, `${step}: ${person.user} in ${version}`).toEqual(
          due.includes(person) ? [expect.stringContaining(person.row)] : [],
        );
      }
    }
    for (const person of people.filter(({ stored }) => stored)) {
      const about = `${step}: ${person.user}`;
      const { traces, records } = await heldOn(store, "app", person.user);
      if (person.left) expect([records, holding(outside, person.user)], about).toEqual([[], []]);
      else if (person.erased) expect(holding(outside, wordsOf(person.user)), about).toEqual([]);
      else if (person.day >= builtFrom) expect(records.length, about).toBeGreaterThanOrEqual(7);
      const found = await releasesThatDrewOn(store, "app", [traces]);
      const readIn = [...releases]
        .filter(([, read]) => read.includes(person))
        .map(([version]) => `tiny@${version}`);
      expect(
        found.filter(({ rows }) => rows.length > 0).map(({ release }) => release),
        about,
      ).toEqual(person.released ? readIn : []);
      expect(readIn, about).toEqual(expect.arrayContaining(found.map(({ release }) => release)));
      const named = (await modelsThatDrewOn(store, "app", [traces])).map(({ folder }) => folder);
      expect(named, about).toEqual(
        expect.arrayContaining(models.filter((model) => model.people.includes(person)).map(({ out }) => out)),
      );
    }
  }

  const steps = stepsFor(seed, rounds);
  for (const [at, step] of steps.entries()) {
    await ACTIONS[step]();
    await check(`seed ${seed}, after ${steps.slice(0, at + 1).join(" ")}`);
  }
  return { releases: releases.size, models: models.length, left: people.filter(({ left }) => left).length };
}
