// Actions for specs, written as async functions would be: `const answer = yield action`.

import { toArray, toList, UNIT } from "../../../runtime/core/index.js";
import { type IO, ioBind, ioPure, runIO } from "../../../runtime/io/index.js";

export function script(body: () => Generator): IO<unknown> {
  return ioBind(ioPure(UNIT), () => {
    const steps = body();
    const proceed = (answer) => {
      const { done, value } = steps.next(answer);
      return done ? ioPure(value) : ioBind(value, proceed);
    };
    return proceed(undefined);
  });
}

/** Runs a script, and gives the lines that it prints. */
export async function linesOf(body: () => Generator): Promise<string[]> {
  let text = "";
  await runIO(script(body), { stdout: (more) => (text += more) });
  return text.split("\n").slice(0, -1);
}

export const play = (body: () => Generator) => runIO(script(body));

/** The value of a `Done`, alone or beside its handle. */
export function success(answer) {
  const result = answer.$ === "Tuple" ? answer.snd : answer;
  if (result.$ !== "Done") throw new Error(`expected Done, found ${JSON.stringify(result)}`);
  return result.value;
}

/** The errno of a `Fail`, alone or beside its handle, and with or without the data that it hands back. */
export function errno(answer) {
  const result = answer.$ === "Tuple" ? answer.snd : answer;
  return result.error?.fst.fst ?? result.error?.fst;
}

export const bytes = (text: string) => toList(Buffer.from(text, "latin1"));
export const latin1 = (list) => Buffer.from(toArray(list)).toString("latin1");
