// These specs stand in for bendtorch (Artur Xavier, MIT), a proved tensor library that bendts has to accept unchanged.
// Each is a form or a habit of that library, in a program of our own.

import { expect, test } from "vitest";
import { check, errorCodes, expectAccepted } from "../support/check.js";

/** `body` must check, and must stop checking when `[from, to]` spoils it. */
export function habit(name: string, body: string, [from, to]: [string, string], modules: Record<string, string> = {}) {
  test(name, () => {
    const sources = (text: string) => ({ ...modules, "main.bend": `import Base\n${text}\n` });
    expectAccepted(sources(body));
    expect(body).toContain(from);
    const codes = errorCodes(check(sources(body.replace(from, () => to))));
    expect(codes).not.toEqual([]);
    expect(codes).not.toContain("internal");
    expect(codes).not.toContain("limit");
  });
}
