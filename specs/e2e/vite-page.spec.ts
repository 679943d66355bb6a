import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import bend from "../../dist/library/vite.js";
import { openPage } from "../support/browser.js";
import { projectWith } from "../support/built.js";

const EXAMPLE = join(import.meta.dirname, "../../examples/vite-page");

function copyOfExample() {
  const root = projectWith({});
  cpSync(EXAMPLE, root, { recursive: true, filter: (path) => !/(dist|node_modules)$/.test(path) });
  return { root, configFile: false, logLevel: "silent", plugins: [bend()] } as const;
}

/** The corner escapes in one step, and the centre does not escape. */
const pixels = () => {
  const context = document.querySelector("canvas").getContext("2d");
  return [0, 256].map((at) => [...context.getImageData(at, at, 1, 1).data]);
};

test("the built page paints in Chromium, and the committed declarations are current", async () => {
  const config = copyOfExample();
  await build(config);
  const page = await openPage(join(config.root, "dist"));
  await page.getByText("c = -0.800 + 0.156i").waitFor();
  expect(await page.evaluate(pixels)).toEqual([
    [0, 7, 21, 255],
    [255, 255, 255, 255],
  ]);
  const [made, committed] = [config.root, EXAMPLE].map((folder) =>
    readFileSync(join(folder, "julia.bend.d.ts"), "utf8"),
  );
  expect(committed).toBe(made);
});

test("the development server follows an edit, and shows an error in its overlay", async () => {
  const config = copyOfExample();
  const server = await createServer({ ...config, server: { host: "127.0.0.1", port: 0, fs: { strict: false } } });
  onTestFinished(() => server.close());
  const page = await openPage(config.root);
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  await page.getByText("c = -0.800 + 0.156i").waitFor();
  const path = join(config.root, "julia.bend");
  const source = readFileSync(path, "utf8");
  writeFileSync(path, source.replace("4278190080", "4278190335"));
  await expect.poll(async () => (await page.evaluate(pixels).catch(() => [[]]))[0][0], { timeout: 30_000 }).toBe(255);
  writeFileSync(path, source.replace("4278190080", "1n"));
  await page.locator("vite-error-overlay").getByText("error[").first().waitFor();
});
