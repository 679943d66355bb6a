import { expect, test, vi } from "vitest";
import { Kernel } from "../../compiler/kernel/kernel.js";
import { isName, isSpan } from "../../compiler/program/compare.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { Workspace } from "../../compiler/program/workspace.js";
import { errorCodes } from "../support/check.js";
import { freshSnapshot, SNAPSHOT, snapshotHost } from "../support/snapshot.js";

const TENSOR = "bendts-tensor@1.0.0.0";
const shipped = [...freshSnapshot().files.keys()].filter((path) => path.includes("@")).map((path) => path.slice(0, -6));

function check(main, { snapshot = SNAPSHOT, files = {} } = {}) {
  const host = new MemoryHost({ "/p/main.bend": main, ...files }, snapshotHost());
  return new Workspace(host, { snapshot }).check("/p/main.bend");
}

function spelledOut(program, module) {
  const plainly = (_, value) => {
    if (isSpan(value)) return `${value.source === module.source}:${value.start}-${value.end}`;
    return isName(value) ? `${value.namespace.path}:${value.text}` : value === undefined ? "absent" : value;
  };
  const declarations = module.declarations.map((item) => JSON.stringify([item, [...program.mentions(item)]], plainly));
  return { path: module.path, label: module.label, text: module.source.text, declarations };
}

test("Base and every shipped module check from source", () => {
  expect(freshSnapshot().omitted).toEqual([]);
  expect(shipped).toContain(`${TENSOR}/buffer.bend`);
});

test("the snapshot holds what the sources give, and needs no kernel", () => {
  const main = shipped.map((path, index) => `import ${path} as M${index}\n`).join("");
  const kernel = vi.spyOn(Kernel.prototype, "check");
  const stored = check(main);
  expect(kernel).not.toHaveBeenCalled();
  kernel.mockRestore();

  const fresh = check(main, { snapshot: "/nowhere" });
  expect([stored.verdict, fresh.verdict]).toEqual(["ok", "ok"]);
  expect(stored.modules.map((module) => spelledOut(stored, module))).toEqual(
    fresh.modules.map((module) => spelledOut(fresh, module)),
  );
});

test("a shipped module that was edited is checked from source, with all that imports it", () => {
  const path = `${snapshotHost().stdlib}/${TENSOR}/buffer.bend`;
  const program = check(`import ${TENSOR}/kernels.bend as K\n`, { files: { [path]: "import Base\n" } });
  expect(program.findings[0].module.label).toBe(`${TENSOR}/kernels`);
});

test("Base's unsafe defs stay promises", () => {
  const { modules } = check("import Base\n");
  const promises = modules.flatMap(({ declarations }) => declarations).filter(({ body }) => body?.unsafe);
  expect(promises).not.toEqual([]);
  for (const { name } of promises.filter(({ templateCount }) => templateCount === 0)) {
    const program = check(`import Base\n\ndef main() -> Nat:\n  -unused = ${name.text}\n  0n\n`);
    expect([program.verdict, program.promises[0].chain.map(({ text }) => text)]).toEqual([
      "unsafe",
      ["main", name.text],
    ]);
  }
});

test("a file of Base has no privileges when it is imported by its path", () => {
  const copy = "type Empty is Data:\n\nlaw anything:\n  Empty\n";
  const path = `${snapshotHost().stdlib}/base/extra.bend`;
  const program = check(`import ${path} as B\n\ndef absurd() -> B.Empty:\n  B.anything\n`, { files: { [path]: copy } });
  expect(errorCodes(program)).not.toEqual([]);
});
