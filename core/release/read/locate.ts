// From what a user calls a release to where it lies, and what lies beside it.
import { realpath } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { Slug, Version } from "../../../schemas/common.ts";
import { DatasetIndex, MANIFEST_FILE, type Withdrawal } from "../../../schemas/release.ts";
import { Failure } from "../../errors.ts";
import { keys } from "../../io/store/layout.ts";
import { openStore, parseLocation } from "../../io/store/location.ts";
import { listAll } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { findWithdrawal, readIndex } from "../catalog.ts";
import { type Folder, findJsonIn, storeFolder } from "./folders.ts";

/** A version in a store. */
export type Home = { store: Store; dataset: string; version: string };

export type Place = {
  folder: Folder;
  /** Set where the release lies in a store, however it was named. */
  home?: Home;
  /** Otherwise, set where its folder is named as a version: the folder above may hold an index.json. */
  above?: { folder: Folder; version: string };
};

export type FileAt = { folder: Folder; path: string };

export type Standing = {
  /** False for a lone copy, which cannot know whether its version was withdrawn. */
  marksInReach: boolean;
  withdrawal: Withdrawal | null;
  signatures: FileAt[];
};

export const INDEX_FILE = "index.json";

export function isWebAddress(reference: string): boolean {
  return /^https?:\/\//i.test(reference);
}

export async function locate(reference: string, getStore: () => Promise<Store>): Promise<Place> {
  const [dataset, version, ...more] = reference.split("@");
  if (more.length === 0 && Slug.safeParse(dataset).success && (version === "latest" || isVersion(version))) {
    const store = await getStore();
    return atHome({ store, dataset, version: version === "latest" ? await latest(store, dataset) : version });
  }
  const address = reference.endsWith(`/${MANIFEST_FILE}`)
    ? reference.slice(0, -MANIFEST_FILE.length)
    : reference;
  if (isWebAddress(address)) return onTheWeb(address);
  if (address.startsWith("hf://")) {
    const { hubAt, hubFolder } = await import("./hub.ts");
    return { folder: hubFolder(hubAt(address)) };
  }
  if (address.startsWith("s3://")) return bySegments(address.replace(/\/+$/, ""));
  if (address === "" || address.includes("://")) {
    throw new Failure("bad_call", `"${reference}" does not name a release`, {
      hint: "Give a folder, an s3://, hf:// or https:// address, or dataset@version.",
    });
  }
  return locateByPath(address);
}

export async function locateByPath(address: string): Promise<Place> {
  // A link to a version in a store must not hide that version's withdrawal.
  const path = await realpath(address).catch(() => resolve(address));
  return bySegments(path.replaceAll(sep, "/"));
}

function isVersion(name: string | undefined): name is string {
  return Version.safeParse(name).success;
}

function atHome(home: Home): Place {
  return { folder: storeFolder(home.store, keys.release(home.dataset, home.version)), home };
}

async function latest(store: Store, dataset: string): Promise<string> {
  const { latest, versions } = await readIndex(store, dataset);
  if (latest) return latest;
  if (versions.length > 0) {
    throw new Failure("not_found", `every version of ${dataset} was withdrawn`, {
      hint: `\`novel-feedback list ${dataset}\` gives the reasons.`,
    });
  }
  throw new Failure("not_found", `${store.address(keys.datasets)} holds no version of ${dataset}`, {
    hint: "`novel-feedback list` shows what a store holds, and --store names another. `novel-feedback build` makes the sample.",
  });
}

async function bySegments(path: string): Promise<Place> {
  const [dataset, version] = path.split("/").slice(-2);
  const open = (tail: string): Promise<Store> =>
    openStore(parseLocation(`${path}/`.slice(0, path.length + 1 - tail.length)));
  const key = keys.release(dataset, version);
  if (isVersion(version) && Slug.safeParse(dataset).success && `${path}/`.endsWith(`/${key}`)) {
    return atHome({ store: await open(key), dataset, version });
  }
  const folder = storeFolder(await open(""), "");
  if (!isVersion(version)) return { folder };
  return { folder, above: { folder: storeFolder(await open(`${version}/`), ""), version } };
}

async function onTheWeb(address: string): Promise<Place> {
  // The HTTP client is slow to load, and most releases are read from a folder.
  const { folderUrl, webFolder } = await import("./web-folder.ts");
  const url = folderUrl(address);
  const version = url.pathname.split("/").at(-2);
  const above = isVersion(version) ? { folder: webFolder(new URL("..", url)), version } : undefined;
  return { folder: webFolder(url), above };
}

/** What has been said of a version since it was published. `name` is its data set's, if that is known. */
export async function standingOf({ home, above }: Omit<Place, "folder">, name?: string): Promise<Standing> {
  if (home) {
    const { store, dataset, version } = home;
    const folder = storeFolder(store, "");
    const paths = (await listAll(store, keys.signatures(dataset, version))).map(({ key }) => key).sort();
    return {
      marksInReach: true,
      withdrawal: (await findWithdrawal(store, dataset, version)) ?? null,
      signatures: paths.map((path) => ({ folder, path })),
    };
  }
  const index = above && (await findJsonIn(above.folder, INDEX_FILE, DatasetIndex));
  const entry = index?.versions.find(({ version }) => version === above?.version);
  if (!above || !entry || (name && name !== index?.dataset))
    return { marksInReach: false, withdrawal: null, signatures: [] };
  return {
    marksInReach: true,
    withdrawal: entry.withdrawal,
    signatures: entry.signatures.map((path) => ({ folder: above.folder, path })),
  };
}
