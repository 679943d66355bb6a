// `bendts explain`: what a code means, or with no code, the list of them.

import { catalogue } from "../report/catalogue/index.js";
import { harmless } from "../report/columns.js";
import { renderCodes, renderExplanation } from "../report/explanation.js";
import { nearest, quoted } from "../report/wording.js";
import { print, SUCCESS, UsageError } from "./terminal.js";

export function explain(written: string | undefined): number {
  print(written === undefined ? renderCodes() : explanationOf(written));
  return SUCCESS;
}

function explanationOf(written: string): string {
  // A code is often pasted as it is shown: `error[used-twice]:`.
  const code = /\[(.*)\]/.exec(written)?.[1] ?? written;
  const entry = catalogue.get(code);
  if (entry !== undefined) return renderExplanation(code, entry);
  const guess = nearest(code, catalogue.keys());
  const advice = guess === undefined ? "`bendts explain` lists them" : `did you mean ${quoted(guess)}?`;
  throw new UsageError(`there is no code ${quoted(harmless(code))}; ${advice}`);
}
