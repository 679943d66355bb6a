// `bendts/runtime`: what a TypeScript program needs in order to call compiled Bend.

export { FatalError } from "./core/fatal.js";
export type { Char, Cmp, F32, List, Maybe, Nat, Pair, Poll, Result, U32, Unit } from "./core/values.js";
export { toArray, toList } from "./core/values.js";
export type { IO } from "./io/actions.js";
export { type RunOptions, runIO } from "./io/run.js";
export { ExitError } from "./io/scheduler.js";
export * from "./tensor/public.js";
