import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { rollup, watch } from "rollup";
import { createServer, build as viteBuild } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import esbuildPlugin from "../../dist/library/esbuild.js";
import rollupPlugin from "../../dist/library/rollup.js";
import vitePlugin from "../../dist/library/vite.js";
import { projectWith, typeErrors } from "../support/built.js";

const lib = (factor: string) => `import Base\n\ndef factor() -> Nat:\n  ${factor}\n`;
const FILES = {
  "lib.bend": lib("2n"),
  "model.bend": "import Base\nimport ./lib.bend as L\n\ndef scale(n: Nat) -> Nat:\n  Nat.mul(n, L.factor())\n",
  "main.js": 'import { scale } from "./model.bend";\nconsole.log(scale(Number(process.argv[2])));\n',
};
const external = (id: string) => id.startsWith("bendts/");

const bundlers = {
  esbuild: (folder: string, options?) =>
    esbuild.build({
      entryPoints: [join(folder, "main.js")],
      outfile: join(folder, "out/main.js"),
      bundle: true,
      format: "esm",
      sourcemap: true,
      logLevel: "silent",
      plugins: [esbuildPlugin(options)],
    }),
  rollup: async (folder: string) => {
    const bundle = await rollup({ input: join(folder, "main.js"), external, plugins: [rollupPlugin()] });
    await bundle.write({ dir: join(folder, "out"), sourcemap: true });
  },
  vite: (root: string) =>
    viteBuild({
      root,
      logLevel: "silent",
      plugins: [vitePlugin()],
      build: { ssr: "main.js", outDir: "out", sourcemap: true },
    }),
};

const node = (cwd: string, argument: string) =>
  spawnSync(process.execPath, ["--enable-source-maps", "out/main.js", argument], { cwd, encoding: "utf8" });

test.for(Object.keys(bundlers))("%s imports a Bend file, and maps back to its lines", async (name) => {
  const folder = projectWith(FILES);
  await bundlers[name](folder);
  expect(node(folder, "21").stdout).toBe("42\n");
  expect(node(folder, String(2 ** 47)).stderr).toMatch(/model\.bend:5:3/);
  expect(readFileSync(join(folder, "model.bend.d.ts"), "utf8")).toContain("function scale(n: Nat): Nat;");
});

test("Rollup, which reads a map's sources as paths, finds them in a folder whose name no URL could hold", async () => {
  const files = Object.entries(FILES).map(([path, text]) => [`C# 5%/${path}`, text]);
  const folder = join(projectWith(Object.fromEntries(files)), "C# 5%");
  await bundlers.rollup(folder);
  expect(JSON.parse(readFileSync(join(folder, "out/main.js.map"), "utf8")).sources).toContain("../model.bend");
});

test("an error in an import comes in the bundler's own form", async () => {
  const folder = projectWith({ ...FILES, "lib.bend": lib("2") });
  const place = { file: expect.stringMatching(/lib\.bend$/), line: 4, column: 2 };
  const text = expect.stringContaining("error[literal-type]");
  await expect(bundlers.esbuild(folder)).rejects.toMatchObject({
    errors: [{ text, location: place, pluginName: "bendts" }],
  });
  await expect(bundlers.rollup(folder)).rejects.toMatchObject({ message: text, loc: place, plugin: "bendts" });
  writeFileSync(join(folder, "lib.bend"), lib("?TODO"));
  await expect(bundlers.vite(folder)).rejects.toThrow("still to be filled");
});

test("esbuild draws the line once, with the mark under the cause even after wide characters", async () => {
  const lineText = '  String.append("é😀", 2)';
  const folder = projectWith({ ...FILES, "model.bend": `import Base\n\ndef scale() -> String:\n${lineText}\n` });
  const { errors } = await bundlers.esbuild(folder).catch((failure) => failure);
  expect(errors).toMatchObject([{ location: { line: 4, column: 26, length: 1, lineText } }]);
  const [shown] = await esbuild.formatMessages(errors, { kind: "error" });
  expect(shown.split(lineText)).toHaveLength(2);
  expect(shown).toContain("argument `back` of `String.append`");
});

test("a watcher builds again after an edit to an import, also when the last build failed", async () => {
  const folder = projectWith({ ...FILES, "lib.bend": lib("2") });
  const output = { dir: join(folder, "out") };
  const watcher = watch({ input: join(folder, "main.js"), external, output, plugins: [rollupPlugin()] });
  onTestFinished(() => watcher.close());
  await new Promise((resolve) => watcher.on("event", ({ code }) => void (code === "END" && resolve(code))));
  await vi.waitFor(
    () => {
      writeFileSync(join(folder, "lib.bend"), lib("777n"));
      expect(readFileSync(join(folder, "out/main.js"), "utf8")).toContain("777");
    },
    { timeout: 60_000, interval: 1000 },
  );
});

test("Vite's server, which Vitest runs on, reloads a module whose import changed", async () => {
  const root = projectWith(FILES);
  const server = await createServer({
    root,
    logLevel: "silent",
    plugins: [vitePlugin()],
    server: { middlewareMode: true, ws: false },
  });
  onTestFinished(() => server.close());
  const scale = async (n: number) => (await server.ssrLoadModule("/model.bend")).scale(n);
  expect(await scale(1)).toBe(2);
  await vi.waitFor(
    async () => {
      const found = await scale(1);
      if (found !== 5) writeFileSync(join(root, "lib.bend"), lib("5n"));
      expect(found).toBe(5);
    },
    { timeout: 60_000, interval: 500 },
  );
});

test("tsc finds the declarations, and those written by hand are kept", async () => {
  const folder = projectWith({ ...FILES, "model.bend.d.ts": "// mine" });
  expect((await bundlers.esbuild(folder)).warnings).toMatchObject([{ text: expect.stringContaining("is kept") }]);
  expect(readFileSync(join(folder, "model.bend.d.ts"), "utf8")).toBe("// mine");
  await bundlers.esbuild(folder, { declarations: "d.bend.ts" });
  const declarations = readFileSync(join(folder, "model.d.bend.ts"), "utf8");
  const use = 'import { scale } from "./model.bend";\nscale(1);\nscale("1");\n';
  expect(typeErrors({ "model.d.bend.ts": declarations, "use.ts": use })).toMatch(/^use\.ts\(3,7\)[^\n]*\n$/);
});

test("a foreign script is bundled, and a program too deep for the bundler's stack still builds", async () => {
  const folder = projectWith({
    "answer.js": "io_eff(CID(answer), () => 42);",
    "model.bend": `import Base
def answer() -> IO(U32):
  import "./answer.js"
def long() -> IO(U32):
  do IO<U32>:
${'    IO.write("")\n'.repeat(1500)}    answer()`,
    "main.js":
      'import { runIO } from "bendts/runtime"; import { long } from "./model.bend"; console.log(await runIO(long()));',
  });
  const { warnings } = await bundlers.esbuild(folder, { declarations: false });
  expect(warnings).toMatchObject([{ text: expect.stringContaining("taken on trust") }]);
  expect([node(folder, "").stdout, existsSync(join(folder, "model.bend.d.ts"))]).toEqual(["42\n", false]);
});
