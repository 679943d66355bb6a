import { expect, test } from "vitest";
import { checkFile } from "../support/check.js";
import { execute } from "../support/execute.js";
import { cases } from "./cases.js";

test.for(cases.filter(({ output, status }) => output.length > 0 || status !== 0))("$name", async (each) => {
  const { status, stdout, stderr } = await execute(checkFile(each.entry));
  expect({ status, stdout: stdout.replace(/\n$/, "") }, stderr).toEqual({
    status: each.status,
    stdout: each.output.join("\n"),
  });
});
