import { openTarget, type StoreOptions } from "../../api/target.ts";
import { Failure } from "../../core/errors.ts";
import { keys } from "../../core/io/store/layout.ts";
import { inParallel } from "../../core/io/store/objects.ts";
import { readIndex } from "../../core/release/catalog.ts";
import { findJsonIn } from "../../core/release/read/folders.ts";
import { INDEX_FILE, isWebAddress } from "../../core/release/read/locate.ts";
import { describeWithdrawal } from "../../core/release/read/open.ts";
import { Slug } from "../../schemas/common.ts";
import { DatasetIndex } from "../../schemas/release.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";

const DIGITS_SHOWN = 12;

export async function run(dataset: string | undefined, options: StoreOptions & OutputOptions): Promise<void> {
  const { where, datasets } =
    dataset && isWebAddress(dataset) ? await onTheWeb(dataset) : await inStore(dataset, options);
  const rows = datasets.flatMap(({ dataset, latest, versions }) =>
    versions.map(({ version, release_digest, withdrawal, signatures }) => [
      `${dataset}@${version}`,
      release_digest.slice(0, DIGITS_SHOWN),
      signatures.length > 0 ? "yes" : "no",
      withdrawal ? describeWithdrawal(withdrawal).replace(/^was /, "") : version === latest ? "latest" : "",
    ]),
  );
  const table = columns([["release", "digest", "signed", "status"], ...rows]);
  printResult(options, { datasets }, rows.length > 0 ? table : [`No releases in ${where}.`]);
}

type Listing = { where: string; datasets: DatasetIndex[] };

async function inStore(dataset: string | undefined, options: StoreOptions): Promise<Listing> {
  if (dataset !== undefined && !Slug.safeParse(dataset).success) {
    throw new Failure("bad_call", `"${dataset}" is neither a data set's name nor an https:// address`, {
      hint: "A folder or an s3:// address goes after --store.",
    });
  }
  const { store } = await openTarget(options);
  const where = store.address("");
  const names = dataset
    ? [dataset]
    : (await store.folders(keys.datasets)).filter((name) => Slug.safeParse(name).success);
  const indexes = await inParallel(names.sort(), (name) => readIndex(store, name));
  const datasets = indexes.filter(({ versions }) => versions.length > 0);
  if (!dataset || datasets.length > 0) return { where, datasets };
  throw new Failure("not_found", `${where} holds no version of ${dataset}`, {
    hint: "`novel-feedback list` shows what a store holds; --store names another.",
  });
}

async function onTheWeb(address: string): Promise<Listing> {
  const { folderUrl, webFolder } = await import("../../core/release/read/web-folder.ts");
  const folder = webFolder(folderUrl(address.replace(/\/index\.json$/, "")));
  const index = await findJsonIn(folder, INDEX_FILE, DatasetIndex);
  if (index) return { where: folder.address(""), datasets: [index] };
  throw new Failure("not_found", `there is no data set's ${INDEX_FILE} in ${folder.address("")}`, {
    hint: "Give the address of the folder that holds a data set's versions.",
  });
}
