// Windows and sound. In JavaScript no window opens, and the sound device is silent.

import { done, type F32, fail, type List, NIL, type Pair, pair, type U32, UNIT, type Unit } from "../core/values.js";
import { effect, type IO } from "./actions.js";
import { failure, type Try } from "./failures.js";

/** Only a foreign script can make one, and Base's effects then do nothing to it. */
export type Window = Readonly<{ title: string }>;
export type Audio = Readonly<{ rate: U32 }>;

export function windowOpen(title: string, width: U32, height: U32): IO<Try<Window>> {
  const fits = Math.min(width, height) >= 1 && Math.max(width, height) <= 16384;
  return effect<Try<Window>>(() => fail(failure(title.includes("\0") ? "EILSEQ" : fits ? "ENOTSUP" : "EINVAL")));
}

export function windowFrame<Image>(window: Window, image: Image): IO<Pair<Window, Pair<Image, List<never>>>> {
  return effect(() => pair(window, pair(image, NIL)));
}

export function windowSetTitle(window: Window, _title: string): IO<Window> {
  return effect(() => window);
}

export function windowGrab(window: Window, _on: boolean): IO<Window> {
  return effect(() => window);
}

export function windowFullscreen(window: Window, _on: boolean): IO<Pair<Window, Try<Unit>>> {
  return effect<Pair<Window, Try<Unit>>>(() => pair(window, fail(failure("ENOTSUP"))));
}

export function windowClose(_window: Window): IO<Unit> {
  return effect(() => UNIT);
}

export function audioOpen(rate: U32): IO<Try<Audio>> {
  return effect<Try<Audio>>(() => (rate < 8000 || rate > 192000 ? fail(failure("EINVAL")) : done({ rate })));
}

export function audioWrite(audio: Audio, _samples: List<F32>): IO<Pair<Audio, U32>> {
  return effect(() => pair(audio, 0));
}

export function audioClose(_audio: Audio): IO<Unit> {
  return effect(() => UNIT);
}
