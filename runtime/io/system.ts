// The effects of the process: its streams, environment and clock, its tasks, and the programs that it runs.

import { textOut } from "../core/characters.js";
import {
  done,
  type List,
  type Nat,
  type Pair,
  pair,
  toArray,
  toList,
  type U32,
  UNIT,
  type Unit,
} from "../core/values.js";
import { effect, type IO, WAITING } from "./actions.js";
import { type Bytes, decode, encode, listOfBytes } from "./bytes.js";
import { attempt, errorName, refuse, type Try } from "./failures.js";
import { builtin, nodeProcess } from "./host.js";

export function ioWrite(text: string): IO<Unit> {
  return effect(({ output }) => {
    output.write(text);
    return UNIT;
  });
}

export function ioPrint(text: string): IO<Unit> {
  return ioWrite(`${text}\n`);
}

export function ioPrintErr(text: string): IO<Unit> {
  return effect(({ output }) => {
    output.writeError(`${text}\n`);
    return UNIT;
  });
}

export function ioGetEnv(name: string): IO<Try<string>> {
  return effect(() =>
    attempt(() => {
      const value = /[\0=]/.test(name) ? undefined : nodeProcess()?.env[textOut(name)];
      // The environment inherits `constructor` and the like.
      return typeof value === "string" ? value : refuse("ENOENT");
    }),
  );
}

export function ioArgs(): IO<List<string>> {
  return effect(({ args }) => toList(args));
}

export function ioArgsBytes(): IO<List<Bytes>> {
  return effect(({ args }) => toList(args.map((argument) => listOfBytes(encode(argument)))));
}

export function ioRandomU32(): IO<Try<U32>> {
  return effect<Try<U32>>(() => done(crypto.getRandomValues(new Uint32Array(1))[0]));
}

export function ioNow(): IO<Nat> {
  return effect(() => Math.floor(performance.now()));
}

export function ioThreadCount(): IO<U32> {
  return effect(() => 1);
}

export function ioSleep(ms: U32): IO<Unit> {
  return effect<Unit>((scheduler, next) => {
    scheduler.timers.after(ms, () => scheduler.resume(next, UNIT));
    return WAITING;
  });
}

export function ioSpawn<A>(task: IO<A>): IO<Unit> {
  return effect((scheduler) => {
    scheduler.spawn(task);
    return UNIT;
  });
}

/** The status, the output and the error output of a program. */
type Finished = Pair<U32, Pair<string, string>>;

/** Node does not say which real-time signal ended a program, so each counts as the first. */
const SIGRTMIN = 34;

export function processRun(program: string, args: List<string>, stdin: string, limit: U32, ms: U32): IO<Try<Finished>> {
  return effect(({ output }) => {
    output.flush();
    return attempt(() => runProgram([program, ...toArray(args)].map(textOut), encode(stdin), limit, ms));
  });
}

function runProgram(command: string[], input: Uint8Array, maxBuffer: U32, timeout: U32): Finished {
  if (maxBuffer === 0 || timeout === 0 || command.some((word) => word.includes("\0"))) refuse("EINVAL");
  const [program, ...args] = command;
  if (program === "") refuse("ENOENT");
  const options = { input, maxBuffer, timeout, killSignal: "SIGKILL" } as const;
  const { error, status, signal, stdout, stderr } = builtin("child_process").spawnSync(program, args, options);
  if (errorName(error) === "ENOBUFS" || stdout?.length + stderr?.length > maxBuffer) refuse("EFBIG");
  // A program is free to leave its input unread.
  if (error && errorName(error) !== "EPIPE") throw error;
  const code = signal === null ? (status as U32) : 128 + (builtin("os").constants.signals[signal] ?? SIGRTMIN);
  return pair(code, pair(decode(stdout), decode(stderr)));
}
