import { expect, test } from "vitest";
import { bendts } from "../support/command.js";

test("a code is explained, also when it is pasted as a report shows it", () => {
  const { status, stdout } = bendts(".", "explain", "error[used-twice]:");
  expect(status).toBe(0);
  expect(stdout).toContain("def square(+x: F32)");
});

test("a misspelt code is a wrong call, and gets the nearest", () => {
  const { status, stderr } = bendts(".", "explain", "used-twise");
  expect(status).toBe(2);
  expect(stderr).toContain("did you mean `used-twice`?");
});
