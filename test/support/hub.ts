// The parts of the Hugging Face Hub's protocol that its JavaScript and Python clients use for a data set.
import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { sha256 } from "../../core/digest.ts";
import { startServer } from "./http-server.ts";
import { sendJson } from "./model-server.ts";

export const TOKEN = "hf_planted0123456789";
const PAGE = 20;

const blobId = (bytes) => createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
const isLarge = (path) => /\.(gz|safetensors|onnx)$/.test(path);

/** One repository, `me/data`. `hub.fail(method, path)` may give a status to answer with instead. */
export async function startHub() {
  const hub = { commits: new Map(), refs: new Map(), objects: new Map(), uploads: [] };
  const filesAt = (revision) => hub.commits.get(hub.refs.get(revision) ?? revision);
  hub.commit = (files) => {
    const id = sha256(String(hub.commits.size)).slice(0, 40);
    hub.commits.set(id, files);
    hub.refs.set("main", id);
    return id;
  };
  const entryOf = ([path, bytes]) => ({
    type: "file",
    path,
    size: bytes.length,
    oid: blobId(isLarge(path) ? Buffer.from("a pointer") : bytes),
    ...(isLarge(path) && { lfs: { oid: sha256(bytes), size: bytes.length, pointerSize: 130 } }),
  });

  const routes = {
    "GET /api/datasets/me/data(?:/revision/([^/]+))?": ([revision = "main"]) =>
      filesAt(revision) && {
        id: "me/data",
        private: Boolean(hub.isPrivate),
        sha: hub.refs.get(revision) ?? revision,
        siblings: [...filesAt(revision).keys()].map((rfilename) => ({ rfilename })),
      },
    "GET /api/datasets/me/data/refs": () => ({
      tags: [...hub.refs.keys()].filter((name) => name !== "main").map((name) => ({ name })),
    }),
    "GET /api/datasets/me/data/tree/([^/]+)/?": ([revision], _, response, url) => {
      const [all, from] = [[...filesAt(revision)].map(entryOf), Number(url.searchParams.get("cursor"))];
      url.searchParams.set("cursor", from + PAGE);
      if (from + PAGE < all.length) response.setHeader("link", `<${url}>; rel="next"`);
      return all.slice(from, from + PAGE);
    },
    "POST /api/datasets/me/data/preupload/main": (_, body) => ({
      files: JSON.parse(body).files.map(({ path }) => ({
        path,
        uploadMode: isLarge(path) ? "lfs" : "regular",
      })),
    }),
    "POST /datasets/me/data.git/info/lfs/objects/batch": (_, body) => ({
      transfer: "basic",
      objects: JSON.parse(body).objects.map(({ oid, size }) => ({
        oid,
        size,
        ...(!hub.objects.has(oid) && {
          actions: { upload: { href: `${hub.origin}/storage/${oid}?signature=secret` } },
        }),
      })),
    }),
    "PUT /storage/(\\w+)": ([oid], body) =>
      hub.uploads.push(oid) && hub.objects.set(sha256(body), body) && {},
    "POST /api/datasets/me/data/commit/main": (_, body) => {
      const files = new Map(filesAt("main"));
      for (const { key, value } of String(body)
        .split("\n")
        .map((line) => JSON.parse(line))) {
        if (key === "file") files.set(value.path, Buffer.from(value.content, "base64"));
        if (key === "lfsFile") files.set(value.path, hub.objects.get(value.oid));
        if (key === "deletedFile") files.delete(value.path);
      }
      return [...files.values()].every(Boolean) && { commitOid: hub.commit(files), commitUrl: "" };
    },
    "POST /api/datasets/me/data/tag/(\\w+)": ([revision], body) =>
      hub.refs.set(JSON.parse(body).tag, hub.refs.get(revision) ?? revision) && {},
    "(?:GET|HEAD) /datasets/me/data/resolve/([^/]+)/(.+)": ([revision, path], _, response) => {
      const bytes = filesAt(revision)?.get(decodeURIComponent(path));
      const headers = bytes && {
        "content-length": bytes.length,
        etag: `"${blobId(bytes)}"`,
        "x-repo-commit": hub.refs.get(revision) ?? revision,
      };
      return bytes && response.writeHead(200, headers).end(bytes);
    },
  };

  const server = await startServer(async (request, response) => {
    const [url, body] = [new URL(request.url, hub.origin), await buffer(request).catch(() => undefined)];
    const status = body ? hub.fail?.(request.method, url.pathname) : 400;
    if (status) return sendJson(response, { error: "It went wrong" }, status, hub.failureHeaders);
    const needsToken = (hub.isPrivate || request.method === "POST") && request.method !== "PUT";
    if (needsToken && request.headers.authorization !== `Bearer ${TOKEN}`)
      return sendJson(response, { error: "Invalid credentials" }, 401);
    if (url.pathname === "/api/repos/create") {
      hub.isPrivate = (JSON.parse(body).visibility ?? hub.ownersDefault) === "private";
      hub.commit(new Map([[".gitattributes", Buffer.from("*.gz filter=lfs\n")]]));
      return sendJson(response, { url: "", id: "" });
    }
    for (const [pattern, answer] of hub.refs.size > 0 ? Object.entries(routes) : []) {
      const match = new RegExp(`^${pattern}$`).exec(`${request.method} ${url.pathname}`);
      const value = match && answer(match.slice(1), body, response, url);
      if (value) return value === response || sendJson(response, value);
    }
    sendJson(response, { error: "Not found" }, 404);
  });
  return Object.assign(hub, {
    origin: server.origin,
    filesAt,
    env: { HF_ENDPOINT: server.origin, HF_TOKEN: TOKEN },
  });
}
