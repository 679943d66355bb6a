import { createToken } from "chevrotain";
import { expect, test } from "vitest";

test("the parser works in a process where another grammar has numbered its tokens first", async () => {
  for (let index = 0; index < 500; index++) createToken({ name: `Other${index}` });
  const { problemCodes } = await import("../support/lower.js");
  expect(problemCodes("def a(n: Nat) -> Nat: f([n], {n : Nat})")).toEqual([]);
});
