// Running an action: as a guest of a JavaScript program, or as the whole process.

import { textIn } from "../core/characters.js";
import { FatalError, fatal } from "../core/fatal.js";
import type { IO } from "./actions.js";
import { encode } from "./bytes.js";
import { errorName, failureOf } from "./failures.js";
import { builtin, nodeProcess } from "./host.js";
import { Output, type Sink, sharedSink, writeAll } from "./output.js";
import { ExitError, Scheduler } from "./scheduler.js";

export type RunOptions = Readonly<{
  /** What `IO.args` answers. By default, the script that Node runs and its arguments. */
  args?: readonly string[];
  /** Takes the text of `IO.print` and `IO.write`, in place of standard output. */
  stdout?: (text: string) => void;
  /** Takes the text of `IO.print_err`, in place of standard error. */
  stderr?: (text: string) => void;
}>;

/**
 * Runs an action, and gives its answer once every task that it started has finished. It never ends the process:
 * `IO.exit` and `IO.die` reject with an `ExitError`, and a fatal error rejects as it is.
 */
export async function runIO<A>(action: IO<A>, options: RunOptions = {}): Promise<A> {
  const [stdout, stderr] = [sharedSink("stdout"), sharedSink("stderr")];
  const output = new Output(options.stdout ?? stdout.write, options.stderr ?? stderr.write, false);
  const scheduler = new Scheduler(output, (options.args ?? nodeProcess()?.argv.slice(1) ?? []).map(textIn));
  let answer: A | undefined;
  scheduler.spawn(checked(action), (value) => {
    answer = value;
  });
  try {
    await scheduler.run();
    return answer as A;
  } catch (error) {
    // After a success the answer may hold a handle, but now nobody else can close them.
    for (const close of scheduler.handles.values()) close();
    throw error;
  } finally {
    stdout.end?.();
    stderr.end?.();
  }
}

/** An action is a function, but so is the def that gives one, and only a call tells them apart. */
function checked<A>(action: IO<A>): IO<A> {
  return (next) => {
    const op = typeof action === "function" ? action(next) : undefined;
    if (op?.$ !== undefined) return op;
    throw new TypeError("runIO: expected an action, which a call of a def of type IO(A) gives, as in runIO(main())");
  };
}

/**
 * Runs `main` as the whole of a Node process, and ends the process. `args` starts with the program's name, and `trace`
 * gives the lines that say where a fatal error arose.
 */
export async function runMain(
  main: () => IO<unknown>,
  args: readonly string[],
  trace: (error: unknown) => readonly string[] = () => [],
): Promise<never> {
  const output = new Output(standardSink(1), standardSink(2), !builtin("tty").isatty(1));
  const scheduler = new Scheduler(output, withoutRuntimeOptions(args));
  // A foreign script may end the process itself.
  process.on("exit", () => output.flush());
  let ending: Ending = { status: 0, lines: [] };
  try {
    scheduler.spawn(main());
    await scheduler.run().finally(() => output.flush());
  } catch (error) {
    const { status, lines } = endingOf(error);
    ending = { status, lines: [...lines, ...(error instanceof ExitError ? [] : trace(error))] };
  }
  output.writeError(ending.lines.map((line) => `${line}\n`).join(""));
  return process.exit(ending.status);
}

type Ending = Readonly<{ status: number; lines: readonly string[] }>;

/** The exit status for what stopped a program, and the lines for standard error. */
export function endingOf(error: unknown): Ending {
  if (error instanceof ExitError) {
    const lines = error.reason === undefined ? [] : [error.reason];
    if (error.status > 255) return { status: 1, lines: [...lines, "bend: exit code must be in 0..255"] };
    return { status: error.status, lines };
  }
  if (error instanceof RangeError && error.message.includes("call stack")) {
    return { status: 1, lines: ["bend: memory fault (machine stack overflow?)"] };
  }
  return { status: 1, lines: [error instanceof FatalError ? error.message : String(error)] };
}

/** Options between `+RTS` and `-RTS` are for Bend's native runtime. `--RTS` says that no more follow. */
export function withoutRuntimeOptions([program, ...args]: readonly string[]): string[] {
  const kept = [program];
  let isOption = false;
  for (const [index, argument] of args.entries()) {
    if (argument === "--RTS") return kept.concat(args.slice(index + 1));
    if (argument === "+RTS" || (argument === "-RTS" && isOption)) isOption = argument === "+RTS";
    else if (!isOption) kept.push(argument);
  }
  return kept;
}

function standardSink(descriptor: number): Sink {
  return (text) => {
    try {
      writeAll(descriptor, encode(text));
    } catch (error) {
      if (errorName(error) === "EPIPE") dieOfClosedPipe();
      // If standard error fails, there is nowhere left to say so.
      if (descriptor === 1) fatal(`cannot write to standard output: ${failureOf(error).snd}`);
    }
  };
}

export function dieOfClosedPipe(): never {
  // Node ignores this signal, until removing the last listener restores the default.
  const listener = () => {};
  process.on("SIGPIPE", listener).off("SIGPIPE", listener);
  if (process.platform !== "win32") process.kill(process.pid, "SIGPIPE");
  return process.exit(141);
}
