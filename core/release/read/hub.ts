// A data set on the Hugging Face Hub, or on the server that HF_ENDPOINT names.
import { HubApiError, listFiles } from "@huggingface/hub";
import { fetch as send } from "undici";
import { Failure, messageOf } from "../../errors.ts";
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
  const proxied = (url: string, init: object): unknown => send(url, { ...init, dispatcher });
  return {
    repo: { type: "dataset", name },
    revision,
    hubUrl: folderUrl(process.env.HF_ENDPOINT || HUB).href.slice(0, -1),
    accessToken: process.env.HF_TOKEN?.trim() || undefined,
    fetch: proxied as typeof fetch,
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
