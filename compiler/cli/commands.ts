// The table of commands. Each one's code is in a file of its own, which is loaded only when it runs.

import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { write } from "./terminal.js";

export function commandLine(): Command {
  const cli = new Command("bendts")
    .description("Checks Bend 2 programs and their proofs, and compiles them to TypeScript.")
    .version(manifest.version)
    .configureOutput({ writeOut: (text) => write(1, text), writeErr: (text) => write(2, text) })
    .showHelpAfterError("(add --help to see how to call it)")
    .exitOverride();
  const command = (usage: string, description: string, example: string): Command =>
    cli.command(usage).description(description).addHelpText("after", `\nExample:\n  bendts ${example}`);

  command("check [paths...]", "check files, or the entry files of folders", "check src --watch")
    .option("--json", "print the results as one JSON object")
    .option("--watch", "check again whenever a file changes")
    .addOption(budget())
    .action(lazily(async () => (await import("./check.js")).check));

  command("run <file> [args...]", "check and compile a file, and run its main", "run main.bend -- input.txt")
    .addOption(noKernels())
    .addOption(budget())
    .action(lazily(async () => (await import("./run.js")).run));

  command("build <files...>", "check files, and write them as TypeScript modules", "build model.bend -o generated")
    .requiredOption("-o, --out <folder>", "where the modules go")
    .option("--js", "write JavaScript and .d.ts files")
    .option("--watch", "build again whenever a file changes")
    .addOption(noKernels())
    .addOption(budget())
    .action(lazily(async () => (await import("./build.js")).build));

  command("fmt [paths...]", "format files in place; `-` is standard input to standard output", "fmt src --check")
    .option("--check", "change nothing, and fail if a file is not formatted")
    .action(lazily(async () => (await import("./fmt.js")).fmt));

  command("lsp", "serve an editor over the Language Server Protocol", "lsp --stdio")
    .option("--stdio", "talk over standard input and output, which is the only way")
    .addOption(new Option("--clientProcessId <pid>", "some clients add this").hideHelp())
    .addOption(budget())
    .action(lazily(async () => (await import("./lsp.js")).lsp));

  command("show <name> [path]", "show a definition, with its imports, uses, users and proof status", "show Nat.add")
    .option("--json", "print it as one JSON object")
    .addOption(budget())
    .action(lazily(async () => (await import("./show.js")).show));

  command("search <query> [path]", "find definitions by name, comment or signature", 'search "Nat.add Nat.mul"')
    .option("--json", "print the results as one JSON object")
    .option("--all", "print every result, and not only the best 20")
    .addOption(budget())
    .action(lazily(async () => (await import("./search.js")).search));

  command("doc [path]", "write a static site with a page for each definition", "doc src -o site")
    .requiredOption("-o, --out <folder>", "where the site goes")
    .addOption(budget())
    .action(lazily(async () => (await import("./doc.js")).doc));

  command(
    "add [packages...]",
    "download packages and what they import; with none, all that this folder lacks",
    "add lists@1.0.0.0",
  ).action(lazily(async () => (await import("./add.js")).add));

  command("explain [code]", "say what an error means, or list the codes", "explain used-twice").action(
    lazily(async () => (await import("./explain.js")).explain),
  );

  command("init [folder]", "start a project with a proof and a TypeScript caller", "init my-project").action(
    lazily(async () => (await import("./init.js")).init),
  );

  return cli;
}

/** A command takes its arguments, then its options, and gives its status. */
function lazily<Inputs extends unknown[]>(load: () => Promise<(...inputs: Inputs) => number | Promise<number>>) {
  return async (...inputs: Inputs): Promise<void> => {
    process.exitCode = await (await load())(...inputs);
  };
}

function noKernels(): Option {
  return new Option("--no-kernels", "compile the tensor library as it is written, with no fusion or SIMD");
}

function budget(): Option {
  return new Option("--budget <factor>", "multiply the limits on a check's steps and memory").argParser((text) => {
    const factor = Number(text);
    if (!(factor > 0 && Number.isFinite(factor))) throw new InvalidArgumentError("It must be a positive number.");
    return factor;
  });
}
