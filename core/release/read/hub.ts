// A data set on the Hugging Face Hub, or on the server that HF_ENDPOINT names.
import { HubApiError, listFiles } from "@huggingface/hub";
import { type Response, fetch as send } from "undici";
import { Failure, messageOf } from "../../errors.ts";
import {
  askedWait,
  backoffAfter,
  isTransient,
  MAX_ASKED_MS,
  TIMING,
  TRIES,
} from "../../io/download/backoff.ts";
import { proxyAwareAgent } from "../../io/download/connection.ts";
import { HUB } from "../../io/download/hugging-face.ts";
import type { Folder } from "./folders.ts";
import { folderUrl, webFolder } from "./web-folder.ts";

/** What each of the client's functions takes. */
export type Hub = {
  repo: { type: "dataset"; name: string };
  revision?: string;
  hubUrl: string;
  accessToken?: string;
  fetch: typeof fetch;
};

export function hubAt(address: string): Hub {
  const [, name, revision] =
    /^hf:\/\/datasets\/(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?\/*$/.exec(address) ?? [];
  if (!name)
    throw new Failure(
      "bad_call",
      `${address} is not of the form hf://datasets/OWNER/NAME or hf://datasets/OWNER/NAME@VERSION`,
    );
  const dispatcher = proxyAwareAgent();
  const proxied = (url: string, init: object): Promise<Response> => send(url, { ...init, dispatcher });
  return {
    repo: { type: "dataset", name },
    revision,
    hubUrl: folderUrl(process.env.HF_ENDPOINT || HUB).href.slice(0, -1),
    accessToken: process.env.HF_TOKEN?.trim() || undefined,
    fetch: persistent(proxied) as typeof fetch,
  };
}

type Send = (url: string, init: object) => Promise<Response>;

/** Tries a request again as a download would. Each of ours does no harm if the Hub has already done it. */
function persistent(request: Send): (...call: Parameters<Send>) => unknown {
  return async (url, init) => {
    for (let tries = 1; ; tries++) {
      const response = await request(url, init).catch((error: unknown) => {
        if (tries >= TRIES.unlikely) throw error;
      });
      if (response && !isTransient(response.status)) return response;
      const askedMs = response && askedWait(Object.fromEntries(response.headers));
      const most = askedMs === undefined ? TRIES.usual : TRIES.patient;
      if (response && (tries >= most || (askedMs ?? 0) > MAX_ASKED_MS)) return response;
      await response?.body?.cancel();
      await TIMING.sleep((askedMs ?? 0) + backoffAfter(tries));
    }
  };
}

/** Each file's SHA-256 if it is a large one, and else its git blob's id. */
export async function filesOn(hub: Hub): Promise<Map<string, string | undefined>> {
  const files = new Map<string, string | undefined>();
  for await (const { type, path, oid, lfs } of listFiles({ ...hub, recursive: true }))
    if (type === "file") files.set(path, lfs?.oid ?? oid);
  return files;
}

export function hubFolder(hub: Hub): Folder {
  const { hubUrl, repo, revision = "main" } = hub;
  return {
    ...webFolder(new URL(`${hubUrl}/datasets/${repo.name}/resolve/${revision}/`)),
    list: async () =>
      [...(await filesOn(hub).catch(explained(hub))).keys()].map((path) => ({ path, regular: true })),
  };
}

export function explained({ repo }: Hub): (error: unknown) => never {
  return (error) => {
    if (error instanceof Failure) throw error;
    const isDenied = error instanceof HubApiError && [401, 403].includes(error.statusCode);
    // The client's message ends with the address, which for an upload is a signed one.
    const cause = messageOf(error instanceof TypeError ? (error.cause ?? error) : error).replace(
      /\.? URL: .*/s,
      "",
    );
    throw new Failure("store_failed", `the Hub's ${repo.name}: ${cause}`, {
      hint: isDenied
        ? "Check that HF_TOKEN may do this."
        : "Run the command again. It sends only what is missing.",
    });
  };
}
