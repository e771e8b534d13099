#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import pkg from "../package.json" with { type: "json" };
import { declareCommands } from "./commands.ts";

const program = new Command("novel-feedback")
  .description(pkg.description)
  .version(pkg.version)
  .showHelpAfterError("Run with --help for usage.")
  .exitOverride();

declareCommands(program);
for (const group of program.commands) {
  for (const command of group.commands.length > 0 ? group.commands : [group]) {
    const file = command === group ? group.name() : `${group.name()}-${command.name()}`;
    command
      .option("--json", "print the result as one JSON value")
      .option("--debug", "show stack traces")
      // Commander passes the arguments in order and then the options, which is what each `run` takes.
      .action(async (...args) => (await import(`./commands/${file}.ts`)).run(...args));
  }
}

// `| head` closes the pipe early, which is no failure of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError && error.exitCode === 0) process.exitCode = 0;
  else {
    const { reportError } = await import("./output.ts");
    const flags = { json: process.argv.includes("--json"), debug: process.argv.includes("--debug") };
    process.exitCode = reportError(error, flags);
  }
}
