import { build } from "esbuild";
import { expect, test } from "vitest";
import { openPage } from "../support/browser.js";
import { folderWith } from "../support/folder.js";

const layer = (size) => `import Base
import bendts-tensor@1.0.0.0/tensor.bend as T

def layer(x: T.Tensor<[4n, 3n]>, w: T.Tensor<[${size}, 2n]>) -> T.Tensor<[4n, 2n]>:
  T.matmul(4n, 3n, 2n, x, w)
`;

test("a page bundles the library, then checks and builds a tensor program", async () => {
  const folder = folderWith({ "index.html": '<script type="module" src="stdin.js"></script>' });
  await build({
    stdin: { contents: 'import * as bendts from "bendts"; globalThis.bendts = bendts;', resolveDir: "." },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "browser",
    outdir: folder,
  });
  const page = await openPage(folder);
  const call = (name, text) =>
    page.evaluate(([name, text]) => bendts[name]("layer.bend", { sources: { "layer.bend": text } }), [name, text]);

  expect(await call("check", layer("3n"))).toEqual({ verdict: "ok", diagnostics: [], report: "" });
  expect(await call("check", layer("5n"))).toMatchObject({
    verdict: "error",
    diagnostics: [{ code: "type-mismatch", file: "layer.bend", line: 5 }],
  });
  expect((await call("build", layer("3n"))).files["layer.ts"]).toContain("export function layer(");
});
