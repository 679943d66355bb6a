// How an effect fails: with the host's `errno`, and the C library's message for it.

import { done, fail, type Pair, pair, type Result, type U32 } from "../core/values.js";
import { nodeProcess } from "./host.js";

export type Failure = Pair<U32, string>;
export type Try<A> = Result<Failure, A>;

/** The numbers are those of Linux, for a host that has none of its own. */
const KNOWN = {
  EPERM: [1, "Operation not permitted"],
  ENOENT: [2, "No such file or directory"],
  EIO: [5, "Input/output error"],
  ENXIO: [6, "No such device or address"],
  EBADF: [9, "Bad file descriptor"],
  EAGAIN: [11, "Resource temporarily unavailable"],
  ENOMEM: [12, "Cannot allocate memory"],
  EACCES: [13, "Permission denied"],
  EEXIST: [17, "File exists"],
  ENOTDIR: [20, "Not a directory"],
  EISDIR: [21, "Is a directory"],
  EINVAL: [22, "Invalid argument"],
  EMFILE: [24, "Too many open files"],
  EFBIG: [27, "File too large"],
  ENOSPC: [28, "No space left on device"],
  ESPIPE: [29, "Illegal seek"],
  EROFS: [30, "Read-only file system"],
  EPIPE: [32, "Broken pipe"],
  ENAMETOOLONG: [36, "File name too long"],
  ELOOP: [40, "Too many levels of symbolic links"],
  EOVERFLOW: [75, "Value too large for defined data type"],
  EILSEQ: [84, "Invalid or incomplete multibyte or wide character"],
  EMSGSIZE: [90, "Message too long"],
  ENOTSUP: [95, "Operation not supported"],
  EADDRINUSE: [98, "Address already in use"],
  EADDRNOTAVAIL: [99, "Cannot assign requested address"],
  ENETUNREACH: [101, "Network is unreachable"],
  ECONNRESET: [104, "Connection reset by peer"],
  ETIMEDOUT: [110, "Connection timed out"],
  ECONNREFUSED: [111, "Connection refused"],
  EHOSTUNREACH: [113, "No route to host"],
} as const;

export type ErrorName = keyof typeof KNOWN;

function errno(name: string): U32 | undefined {
  const numbers: Record<string, U32> | undefined = nodeProcess()?.getBuiltinModule("os").constants.errno;
  return numbers?.[name] ?? KNOWN[name as ErrorName]?.[0];
}

export function failureOfCode(code: U32): Failure {
  const known = Object.entries(KNOWN).find(([name]) => errno(name) === code);
  return pair(code, known?.[1][1] ?? `errno ${code}`);
}

export function failure(name: ErrorName): Failure {
  return pair(errno(name) as U32, KNOWN[name][1]);
}

export function errorName(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The failure that an error of the host stands for. */
export function failureOf(error: unknown): Failure {
  const name = errorName(error) ?? "EIO";
  if (name in KNOWN) return failure(name as ErrorName);
  const code = errno(name);
  return code === undefined ? failure("EIO") : failureOfCode(code);
}

/** Makes the enclosing `attempt` fail. */
export function refuse(name: ErrorName): never {
  throw { code: name };
}

export function attempt<A>(work: () => A): Try<A> {
  try {
    return done(work());
  } catch (error) {
    return fail(failureOf(error));
  }
}
