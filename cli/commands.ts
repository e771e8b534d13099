// Each command's name and flags. Its work is in commands/<name>.ts, which loads only when it runs.

import { type Command, InvalidArgumentError, Option } from "commander";
import { READER_MODELS } from "../core/readers/readers.ts";
import { KIND_NAMES } from "../core/sources/kinds.ts";

const SPLITS = ["train", "validation", "test"];
const RELEASE = "a folder, an s3://, hf:// or https:// address, or dataset@version (or @latest) in the store";

function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(value);
}

function portNumber(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535)
    throw new InvalidArgumentError("It must be from 0 to 65535.");
  return Number(value);
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",")];
}

function withStore(command: Command): Command {
  return command
    .addOption(
      new Option("--store <store>", "a folder or s3://BUCKET/PREFIX (default: ./store)").conflicts("aws"),
    )
    .option("--aws", "use the deployed stack instead")
    .option("--stage <stage>", "the SST stage of that stack");
}

function withFileSettings(command: Command): Command {
  return command
    .option("--encoding <name>", "as `encoding` in a manifest")
    .option("--language <code>", "as `language` in a manifest")
    .option("--set <key=value...>", "any other setting of a manifest's file entry");
}

export function declareCommands(program: Command): void {
  declareBuilding(program.commandsGroup("Build:"));
  declareRuns(program.commandsGroup("Runs:"));
  declareReleases(program.commandsGroup("Releases:"));
  declareResearch(program.commandsGroup("Research:"));
  declarePilot(program.command("pilot").description("put real readers in front of the agents"));
  declarePeople(program.commandsGroup("Personal data:"));
}

function declareBuilding(program: Command): void {
  withStore(program.command("build"))
    .description("build a release")
    .argument("[manifest]", "a build manifest (default: the offline sample)")
    .option("--mirror <dir>", "take pinned files from this folder before trying the network")
    .option("--workers <n>", "worker threads (default: one a core, up to 8)", positiveInteger)
    .option("--dry-run", "show what would be fetched, skipped and reused, and the cost on AWS")
    .option("--detach", "start the build and return at once");
  program
    .command("init")
    .description("write a commented starter manifest, or the file that deploys the stack")
    .argument("[file]", "where to write it (default: manifest.yaml, or sst.config.ts)")
    .option("--aws", "write an SST config that imports the stack from this package");
  program
    .command("pin")
    .description("fill in each missing sha256 and bytes")
    .argument("<manifest>", "the manifest to edit in place")
    .option("--only <id>", "pin only this source (repeatable)", repeated)
    .option("--update <id>", "replace this source's pins (repeatable)", repeated)
    .option("--save <dir>", "keep the downloaded files here, for build --mirror");
  withFileSettings(program.command("inspect"))
    .description("show what a build would make of one file or folder")
    .argument("<file>", "the file, zip or folder to read")
    .addOption(new Option("--kind <kind>", "the kind of source").choices(KIND_NAMES).makeOptionMandatory());
}

function declareRuns(program: Command): void {
  withStore(program.command("status"))
    .description("show a run's progress, or list the runs")
    .argument("[run]", "a run's id");
  withStore(program.command("stop")).description("stop a run").argument("<run>", "a run's id");
  withStore(program.command("resume"))
    .description("take up a run that failed or was stopped on AWS")
    .argument("<run>", "a run's id")
    .option("--detach", "return at once");
  withStore(program.command("gc"))
    .description(
      "remove unused cached results and events past their retention, and finish any erasure, which withdraws releases",
    )
    .option(
      "--keep <n>",
      "the latest finished builds to keep for each data set (default: 1)",
      positiveInteger,
    )
    .option("--dry-run", "only show what would be removed");
}

function onRelease(program: Command, name: string, description: string): Command {
  return withStore(program.command(name)).description(description).argument("<release>", RELEASE);
}

function declareReleases(program: Command): void {
  withStore(program.command("list"))
    .description("list versions")
    .argument("[dataset]", "a data set's name, or the https:// address of its folder");
  withStore(program.command("diff"))
    .description("compare two releases")
    .argument("<a>", RELEASE)
    .argument("<b>", "the same");
  onRelease(program, "withdraw", "mark a version as withdrawn").requiredOption(
    "--reason <text>",
    "why; it is public",
  );
  onRelease(program, "pull", "make a verified, resumable copy")
    .argument("<dir>", "where to put it")
    .option("--table <name>", "only this table (repeatable)", repeated)
    .option("--split <name>", "only this split (repeatable)", repeated);
  onRelease(program, "export", "write the tables as plain JSON lines or Parquet")
    .argument("<dir>", "where to put them")
    .addOption(
      new Option("--format <format>", "the file format").choices(["jsonl", "parquet"]).default("jsonl"),
    )
    .option("--with-text", "rejoin withheld text from your own store or --mirror; not for redistribution")
    .option("--mirror <dir>", "a folder that holds the raw files");
  onRelease(program, "sign", "sign the provenance").requiredOption(
    "--key <private>",
    "an ECDSA P-256 key in PEM",
  );
  onRelease(program, "verify", "audit a release without changing it")
    .option("--raw", "also re-hash the store's raw files")
    .option("--key <public>", "check the signature with this public key in PEM");
  onRelease(program, "publish", "put a release on the Hugging Face Hub, tagged with its version")
    .requiredOption("--to <address>", "hf://datasets/OWNER/NAME")
    .option(
      "--private",
      "the repository must be private; a release with people's rows needs this or --public",
    )
    .addOption(new Option("--public", "the repository must be public").conflicts("private"));
  onRelease(program, "trace", "follow a row back to raw bytes and licence").argument(
    "<id>",
    "any row's id, or a generated sentence",
  );
}

function withReaderModel(command: Command): Command {
  return command
    .option(
      "--reader-endpoint <url|file>",
      "a server or GGUF file whose model perceives the text for the readers",
    )
    .option("--reader-name <name>", "the model to ask for there");
}

function declareResearch(program: Command): void {
  const read = program
    .command("read")
    .description("have simulated readers read a novel, and show where they leave and why")
    .argument("<path>", "a text, EPUB, zip or folder of chapters")
    .option("--release <release>", "whose readers to use (default: the sample's, with no store)")
    .option("--readers <n>", "how many (default: 200)", positiveInteger)
    .option("--novel <n>", "which one, from 1, if the path holds several", positiveInteger)
    .addOption(new Option("--kind <kind>", "the kind of source").choices(KIND_NAMES).default("novel_text"));
  withStore(withFileSettings(withReaderModel(read)));
  withReaderModel(onRelease(program, "evaluate", "run your own agent in the closed loop"))
    .requiredOption("--agent <file>", "a JavaScript module, a program that speaks JSON lines, or `novelist`")
    .addOption(
      new Option("--task <name>", "choose chapters, or write them")
        .choices(["choose", "write"])
        .default("choose"),
    )
    .addOption(
      new Option("--split <name>", "whose readers to use").choices([...SPLITS, "all"]).default("test"),
    )
    .option("--readers <n>", "how many readers", positiveInteger)
    .addOption(
      new Option("--language <code>", "only readers of novels in this language").choices(["en", "zh"]),
    )
    .option("--turns <n>", "how many passages to write (default: 5)", positiveInteger)
    .option("--concurrency <n>", "readers in play at once, each with a copy of the agent", positiveInteger, 1)
    .addOption(
      new Option("--writer-endpoint <url>", "a writer's OpenAI-compatible server").env("WRITER_ENDPOINT"),
    )
    .addOption(new Option("--writer-model <name>", "the model to ask for there").env("WRITER_MODEL"))
    .addOption(
      new Option("--reader-model <name>", "how they weigh a chapter")
        .choices(READER_MODELS)
        .default("linear"),
    )
    .option(
      "--against <agent>",
      "compare reader by reader with another file, or a built-in such as memory-only+planner or author",
    )
    .option("--log <file>", "write every turn as a JSON line")
    .option("--page <file>", "write the stories as one HTML page")
    .option("--timeout <seconds>", "how long one answer may take", Number)
    .option("--checkpoint <file>", "where finished readers are kept, so that a rerun resumes")
    .option("--fresh", "discard the checkpoint and start again");
  program
    .command("loop")
    .description("play the closed loop over stdin and stdout, as the Python package does");
  onRelease(program, "score", "score predicted updates, feedback or pairs")
    .argument("<predictions>", "JSON lines")
    .addOption(new Option("--split <name>", "whose examples are expected").choices([...SPLITS, "all"]))
    .option("--only <file>", "score only the examples of updates whose ids it lists, one a line")
    .addOption(
      new Option("--table <name>", "the examples for updates, or with single_turns for feedback")
        .choices(["state_updates", "single_updates", "single_turns"])
        .default("state_updates"),
    );
  onRelease(program, "train", "train the learned reader, and measure it")
    .requiredOption("--out <dir>", "a new folder for the model; a run that was cut short goes on there")
    .option("--from <model>", "begin with this model's weights")
    .option("--source <id>", "learn from this event log in the store, and not from the simulated readers")
    .option("--epochs <n>", "passes over the sample (default: the release's, or 12)", positiveInteger);
  withStore(program.command("predict"))
    .description("predict each turn's feedback with a learned reader")
    .argument("<model>", "a folder that `train` wrote, or a release with a model")
    .argument("<file>", "rows of observations, as JSON lines, plain or gzipped")
    .option("--inputs", "add the numbers that model.onnx takes for each turn");
}

function declarePilot(pilot: Command): void {
  const onStudy = (command: Command, description: string): Command =>
    command.description(description).argument("[study]", "the study file", "study.yaml");
  onStudy(onRelease(pilot, "init", ""), "write a study file").addOption(
    new Option("--language <code>", "that of the novels").choices(["en", "zh"]).default("en"),
  );
  onStudy(pilot.command("power"), "say how many people the study needs, from simulated readers");
  onStudy(pilot.command("serve"), "start the app, and print the researcher's link")
    .option("--host <address>", "where to listen", "127.0.0.1")
    .option("--port <n>", "0 takes any that is free", portNumber, 8787)
    .option("--url <origin>", "the address that readers use, behind a proxy")
    .option(
      "--rehearse <n>",
      "have so many simulated readers take it first, and keep nothing",
      positiveInteger,
    );
  onStudy(pilot.command("invite"), "make a secret link for each reader, and print them as CSV")
    .option("--count <n>", "how many", positiveInteger)
    .option("--labels <file>", "a name or note for each link, one a line")
    .option("--url <origin>", "the address that readers use (default: where it was last served)");
  onStudy(pilot.command("export"), "write the event log, and the manifest's entry for it").option(
    "--out <dir>",
    "the folder for them",
    "pilot-export",
  );
}

function declarePeople(program: Command): void {
  withStore(program.command("subject"))
    .description("print all that the store holds on one person")
    .argument("<user>", "their user_id, as the source has it")
    .requiredOption("--source <id>", "a personal source");
  withStore(program.command("forget"))
    .description("erase a person, or a whole personal source, for good")
    .argument("[user]", "their user_id, as the source has it")
    .requiredOption("--source <id>", "a personal source")
    .option("--everyone", "erase the whole source, in place of one person")
    .option("--bar", "keep the id out of later files, even if nobody has it yet");
}
