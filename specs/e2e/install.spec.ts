import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";

const CHECKOUT = resolve(import.meta.dirname, "../..");

const MODEL = `import Base
import bendts-tensor@1.0.0.0/tensor.bend as T

def layer(+n: Nat, x: T.Tensor<[n, 3n]>, w: T.Tensor<[3n, 2n]>) -> T.Tensor<[n, 2n]>:
  T.map(~(v => F32.max(v, 0.0)), [n, 2n], T.matmul(n, 3n, 2n, x, w))
`;

const CALLER = `import { check } from "bendts";
import { tensor } from "bendts/runtime";
import { layer } from "../model/model.js";

const y = layer(1, tensor([1, 2, 3], [1, 3]), tensor([1, -1, 1, -1, 1, -1], [3, 2]));
check("model.bend").then(({ verdict }) => console.log(verdict, y.shape.join("x"), y.data().join()));
`;

/** What a user's shell would give a command: none of the settings of the npm that runs these specs. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|VITEST)/.test(name)),
);

function sh(cwd, command) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: "utf8" });
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function pack() {
  const folder = folderWith();
  const [packed] = JSON.parse(sh(CHECKOUT, `npm pack --json --pack-destination "${folder}"`));
  return { ...packed, tarball: join(folder, packed.filename) };
}

test("the package holds what users need, and no more", () => {
  const { files, size } = pack();
  const paths = files.map(({ path }) => path);
  const stray = paths.filter((path) => !/^(bin|dist|stdlib|docs)\/|^(README\.md|LICENSE|package\.json)$/.test(path));
  expect(stray).toEqual(["scripts/build/ensure.mjs"]);
  expect(paths).toContain("dist/snapshot/base.json");
  expect(size).toBeLessThan(3 * 2 ** 20);
});

test.each([
  ["a tarball", () => pack().tarball],
  ["git", () => `git+${pathToFileURL(CHECKOUT)}`],
])("installed from %s into an empty folder", (_, origin) => {
  const folder = folderWith({ "package.json": "{}" });
  sh(folder, `npm install --no-audit --no-fund "${origin()}"`);
  sh(folder, "npx bendts init && npm install --no-audit --no-fund");
  expect(sh(folder, "npm run --silent check")).toBe("src/main.bend: ok\n");
  expect(sh(folder, "npm start")).toContain("[ 1, 2, 3 ]");
  expect(sh(folder, "npx bendts run src/main.bend")).toBe("[1n, 2n, 3n]\n");

  writeFileSync(join(folder, "model.bend"), MODEL);
  writeFileSync(join(folder, "src/caller.ts"), CALLER);
  sh(folder, "npx bendts build model.bend -o model && npx tsc --skipLibCheck false");
  expect(sh(folder, "npx tsx src/caller.ts")).toBe("ok 1x2 6,0\n");

  sh(folder, "npx bendts init second");
  expect(sh(join(folder, "second"), "npm install --no-audit --no-fund && npm start")).toContain("[ 1, 2, 3 ]");
  expect(readdirSync(join(folder, "second/out"))).toContain("main.ts");
});
