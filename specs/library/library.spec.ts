import { expect, test } from "vitest";
import { build, check } from "../../compiler/library/index.js";
import { folderWith } from "../support/folder.js";

const double = "import Base\n\n# Twice its argument.\ndef double(+x: U32) -> U32:\n  U32.add(x, x)\n";
const user = "import ./double.bend as D\n\ndef main() -> U32:\n  D.double(21)\n";

test("checks from memory, with diagnostics as data and as text", async () => {
  const result = await check("main.bend", { sources: { "main.bend": user, "double.bend": double.replace("+x", "x") } });
  expect(result).toMatchObject({
    verdict: "error",
    diagnostics: [{ code: "used-twice", file: "double.bend", line: 5 }],
  });
  expect(result.report).toContain("--> double.bend:5:14");
});

test("sources in memory lie over the disk", async () => {
  const folder = folderWith({ "main.bend": user, "double.bend": "broken" });
  expect((await check(`${folder}/main.bend`)).verdict).toBe("error");
  expect((await check(`${folder}/main.bend`, { sources: { [`${folder}/double.bend`]: double } })).verdict).toBe("ok");
});

test("a missing entry is a diagnostic, and a wrong option an exception", async () => {
  expect(await check("missing.bend")).toMatchObject({ verdict: "error", diagnostics: [{ code: "unreadable-file" }] });
  await expect(check(["a.bend"])).rejects.toThrow("an entry must be a string");
  await expect(check("a.bend", { budget: 0 })).rejects.toThrow(RangeError);
  await expect(check("a.bend", { sources: { "a.bend": new Uint8Array() } })).rejects.toThrow(TypeError);
});

test("a program too deep for the caller's stack checks", async () => {
  const text = `import Base\n\ndef xs() -> List<U32>:\n  [${Array(20_000).fill(7).join(", ")}]\n`;
  expect((await check("a.bend", { sources: { "a.bend": text } })).verdict).toBe("ok");
});

test("builds TypeScript or JavaScript, and nothing from a program that fails", async () => {
  const sources = {
    "double.bend": double,
    "open.bend": "import Base\n\nlaw open:\n  Nat\n",
    "again/double.bend": double,
  };
  expect((await build("double.bend", { sources })).files["double.ts"]).toContain("export function double(x: U32)");
  expect(Object.keys((await build(["double.bend"], { sources, js: true })).files)).toContain("double.d.ts");
  expect(await build(["double.bend", "open.bend"], { sources })).toMatchObject({ ok: false, files: {} });
  await expect(build(["double.bend", "again/double.bend"], { sources })).rejects.toThrow("same name");
});
