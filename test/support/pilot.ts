import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { parseHTML } from "linkedom";
import Papa from "papaparse";
import { parse, stringify } from "yaml";
import { openStudy } from "../../cli/study.ts";
import { pilotApp } from "../../core/study/app.ts";
import { StudyDatabase } from "../../core/study/database.ts";
import { Desk } from "../../core/study/desk.ts";
import { loadStudy } from "../../core/study/study.ts";
import { novelText, once, writeProject } from "./builds.ts";
import { cliJson, startCli } from "./cli.ts";
import { tempFolder } from "./temp.ts";

export const NOVEL = {
  "novels/a.txt": readFileSync("manifests/sample/moby-dick.txt"),
  "novels/b.txt": novelText(1),
};

const running = [];

/** For each file's `afterAll`: one that this module registered would serve only the first file to load it. */
export function stopPilots() {
  for (const stop of running.splice(0)) stop();
}

export const SHORT = { agents: ["random", "memory-only"], pairs: 2, choices: 2 };

/** The path of a new study file on Moby-Dick. */
export async function writeStudy(changes = SHORT) {
  const starter = await once("pilot", async (folder) => {
    const store = join(folder, "store");
    const { release } = await cliJson(["build", writeProject({}, NOVEL).manifest, "--store", store]);
    await cliJson(["pilot", "init", release, join(folder, "study.yaml")]);
    return readFileSync(join(folder, "study.yaml"), "utf8");
  });
  const path = join(tempFolder(), "study.yaml");
  writeFileSync(path, stringify({ ...parse(starter), contact: "The Reading Lab", ...changes }));
  return path;
}

export function post(url, fields = {}) {
  const pairs = Object.entries(fields).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return fetch(url, { method: "POST", body: new URLSearchParams(pairs), redirect: "manual" });
}

export async function open(url) {
  return parseHTML(await (await fetch(url)).text()).document;
}

/** Runs `pilot serve`. `link` is the researcher's. */
export async function servePilot(study, ...flags) {
  const { child, done } = startCli(["pilot", "serve", study, "--port", "0", "--json", ...flags]);
  running.push(() => child.kill("SIGKILL"));
  const printed = new Promise((resolve) => child.stdout.once("data", (text) => resolve(JSON.parse(text))));
  const { link, panel_link, database, errors } = await Promise.race([
    printed,
    done.then(({ stderr }) => ({ errors: stderr })),
  ]);
  if (errors) throw new Error(JSON.stringify(errors));
  return { ...pilotAt(link), panel_link, database, kill: () => child.kill("SIGKILL") && done };
}

let short = null;

/** The short study's app in this process, which costs far less. `changes` may not touch the design. */
export async function startPilot(changes = {}, report = console.error) {
  const path = await writeStudy({ ...SHORT, ...changes });
  short ??= openStudy(path);
  const study = await loadStudy(path);
  const db = new StudyDatabase(study.database);
  const { fetch } = pilotApp(new Desk(db, (await short).shelf, report), study, {});
  const { port } = await new Promise((resolve) => {
    const server = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false }, resolve);
    running.push(() => server.close().closeAllConnections());
  });
  const origin = `http://127.0.0.1:${port}`;
  return {
    ...pilotAt(`${origin}/s/${db.researcherToken}`),
    path,
    db,
    origin,
    panel_link: `${origin}/p/${db.panelToken}?PID=`,
  };
}

function pilotAt(link) {
  const links = async () => [...(await open(link)).querySelectorAll("code")].map((code) => code.textContent);
  return {
    link,
    port: new URL(link).port,
    links,
    async invite(count) {
      const after = (await open(link)).querySelector("[name=after]").value;
      await post(`${link}/invitations`, { after, count });
      return (await links()).slice(-count);
    },
    async sheet(name) {
      const text = await (await fetch(`${link}/${name}.csv`)).text();
      return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
    },
  };
}

/** The form that a reader is at, or undefined at the end. */
export async function stepAt(link) {
  const form = (await open(link)).querySelector("form[data-kind]");
  return form ? { kind: form.dataset.kind, url: new URL(form.getAttribute("action"), link).href } : undefined;
}

const USUAL = {
  pair: { choice: "0" },
  check: { rating: "2" },
  start: {},
  turn: { rating: "4", dwell_ms: "1" },
  review: { action: "skip" },
};

/** Answers up to the first step of kind `until`, and gives it. */
export async function advance(link, until, answers = {}) {
  for (let step = await stepAt(link); step; step = await stepAt(link)) {
    if (step.kind === until) return step;
    const { status } = await post(step.url, { ...USUAL, ...answers }[step.kind]);
    if (status !== 303) throw new Error(`${step.kind} was answered with ${status}`);
  }
}

export async function ownData(link) {
  return (await fetch(`${link}/data.json`)).json();
}
