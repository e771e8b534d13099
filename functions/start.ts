// Starts a build of a manifest that has just been uploaded, or on a schedule of every one that is there.

import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ExecutionAlreadyExists, SFNClient, StartExecutionCommand } from "@aws-sdk/client-sfn";
import * as z from "zod";
import { sha256 } from "../core/digest.ts";
import { Failure } from "../core/errors.ts";
import { keys } from "../core/io/store/layout.ts";
import { listAll, writeJson } from "../core/io/store/objects.ts";
import { withOwnDigest } from "../core/own-digest.ts";
import { newRunId } from "../core/runs/request.ts";
import { deployment, MANIFEST_SUFFIXES } from "../core/runs/stack.ts";
import { admitUpload } from "../core/runs/uploaded.ts";
import type { Request } from "../schemas/request.ts";
import { announce, causeLines } from "./announcement.ts";
import { log, type Runtime, runtime } from "./runtime.ts";

const Time = z.iso.datetime().pipe(z.coerce.date());

const Trigger = z.union([
  z.object({
    Records: z.array(
      z.object({
        eventTime: Time,
        s3: z.object({ object: z.object({ key: z.string(), sequencer: z.string() }) }),
      }),
    ),
  }),
  z.object({ "detail-type": z.literal("Scheduled Event"), id: z.string(), time: Time }),
]);

/** An event can come twice. Its `id` and `time` name the run, so that it still starts one. */
type Order = { key: string; id: string; time: Date };

const sfn = new SFNClient();

/** Always the same, because a call that times out cannot clean up, and Lambda keeps its disk for the next. */
const FOLDER = join(tmpdir(), "upload");

export async function handler(event: unknown): Promise<void> {
  const env = await runtime();
  const started = new Map<string, string>();
  const faults: unknown[] = [];
  for (const order of await ordersOf(Trigger.parse(event), env)) {
    await start(order, started, env)
      .catch((error: unknown) => refuse(order, error, env))
      .catch((error: unknown) => faults.push(error));
  }
  // Lambda then tries again twice, and after that tells the alarm's topic.
  if (faults.length > 0) throw faults[0];
}

async function ordersOf(trigger: z.infer<typeof Trigger>, { store }: Runtime): Promise<Order[]> {
  if ("Records" in trigger) {
    return trigger.Records.map(({ eventTime, s3: { object } }) => ({
      // S3 spells a key as a form's field.
      key: decodeURIComponent(object.key.replaceAll("+", " ")),
      id: object.sequencer,
      time: eventTime,
    }));
  }
  return (await listAll(store, keys.manifests))
    .filter(({ key }) => MANIFEST_SUFFIXES.some((suffix) => key.endsWith(suffix)))
    .sort((a, b) => b.modified.getTime() - a.modified.getTime())
    .map(({ key }) => ({ key, id: trigger.id, time: trigger.time }));
}

async function refuse({ key }: Order, error: unknown, { store }: Runtime): Promise<void> {
  if (!(error instanceof Failure)) throw error;
  const bucket = store.address("");
  const causes = causeLines(error.problems).map((line) =>
    line.replaceAll(FOLDER, `${bucket}/${dirname(key)}`),
  );
  log("start", "none", { manifest: key, refused: causes });
  await announce("refused", key, [`No build of ${bucket}/${key} was started.`, "", ...causes]);
}

/** `started` has the manifest of each data set that this event has started. */
async function start(
  { key, id, time }: Order,
  started: Map<string, string>,
  { store, code }: Runtime,
): Promise<void> {
  await rm(FOLDER, { recursive: true, force: true });
  const { manifest, found } = await admitUpload(store, key, FOLDER, code);
  const rival = started.get(manifest.dataset);
  if (rival !== undefined) {
    throw new Failure("bad_manifest", `${rival}, which is newer, also builds ${manifest.dataset}`, {
      hint: "Delete one, or each would replace the other's release every time.",
    });
  }
  started.set(manifest.dataset, key);
  const run = newRunId(manifest.dataset, time, sha256(`${id} ${key}`));
  const request: Request = {
    run,
    started_at: time.toISOString(),
    engine: "aws",
    manifest,
    files: found.map(({ file }) => file),
    problems: [],
  };
  await writeJson(store, keys.request(run), withOwnDigest(request), { once: true });
  const input = JSON.stringify({ run, code: code.version });
  await sfn
    .send(new StartExecutionCommand({ stateMachineArn: deployment().machine, name: run, input }))
    .catch((error: unknown) => {
      if (!(error instanceof ExecutionAlreadyExists)) throw error;
    });
  log("start", run, { manifest: key });
}
