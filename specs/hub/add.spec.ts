import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Hub } from "../../compiler/hub/client.js";
import { HubError } from "../../compiler/hub/error.js";
import { fetchPackages, install } from "../../compiler/hub/install.js";
import { parseManifest } from "../../compiler/hub/manifest.js";
import { Store } from "../../compiler/hub/store.js";
import { BIN } from "../support/command.js";
import { folderWith } from "../support/folder.js";
import { digestOf, startHub } from "./loopback-hub.js";

const NUMBERS = { "src/two.bend": "import Base\ndef two() -> Nat: 2n\n", "read me é.md": "text" };
const PAIRS = {
  "four.bend": `import Base
import bendts-tensor@1.0.0.0/shape.bend as Shape
import numbers@1.0.0.0/src/two.bend as Two
def four() -> Nat: Nat.add(Two.two(), Two.two())
`,
};
const MAIN = "import Base\nimport pairs@0.1.0.0/four.bend as F\ndef is_four() -> {F.four() == 4n : Nat}: {==}\n";

async function setting() {
  const hub = await startHub();
  const numbers = hub.publish("numbers@1.0.0.0", NUMBERS);
  const pairs = hub.publish("pairs@0.1.0.0", PAIRS);
  const lib = folderWith({});
  const cwd = folderWith({ "main.bend": MAIN });
  const start = (args, done, more = {}) => {
    const env = { ...process.env, BEND_HUB: hub.url, BEND_LIB: lib, ...more };
    return execFile(process.execPath, [BIN, ...args], { cwd, env }, done);
  };
  const bendts = (...args) =>
    new Promise((resolve) =>
      start(args, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr })),
    );
  return { hub, numbers, pairs, lib, start, bendts };
}

test("a package comes with its dependency, and then checks with the hub stopped", async () => {
  const { hub, lib, numbers, bendts } = await setting();
  expect((await bendts("check", "main.bend")).stderr).toContain("bendts add pairs@0.1.0.0");
  expect(await bendts("add", "pairs@0.1.0.0")).toEqual({
    status: 0,
    stdout: "added numbers@1.0.0.0 (2 files)\nadded pairs@0.1.0.0 (1 file)\n",
    stderr: "",
  });
  expect(readFileSync(join(lib, numbers, "read me é.md"), "utf8")).toBe("text");
  expect(hub.asked.join()).not.toContain("bendts-tensor");
  hub.stop();
  expect((await bendts("check", "main.bend")).status).toBe(0);
  expect(await bendts("add", "pairs@0.1.0.0")).toMatchObject({ status: 0, stdout: "nothing to download\n" });
});

test("with no argument it fetches what the folder lacks, also twice at once", async () => {
  const { lib, numbers, pairs, bendts } = await setting();
  const results = await Promise.all([bendts("add"), bendts("add")]);
  expect(results.map(({ status }) => status)).toEqual([0, 0]);
  expect(readdirSync(lib).sort()).toEqual([numbers, pairs, "names"].sort());
  expect((await bendts("check")).status).toBe(0);
});

test.skipIf(process.platform === "win32")("Ctrl-C while packages move in lets all of them arrive", async () => {
  const { lib, numbers, pairs, start } = await setting();
  const hook = `const fs = require("node:fs"), { renameSync } = fs;
    fs.renameSync = (from, to) => process.kill(process.pid, "SIGINT") && renameSync(from, to);`;
  const NODE_OPTIONS = `--require ${JSON.stringify(join(folderWith({ "hook.cjs": hook }), "hook.cjs"))}`;
  expect(await once(start(["add"], undefined, { NODE_OPTIONS }), "exit")).toEqual([null, "SIGINT"]);
  expect(readdirSync(lib).sort()).toEqual([numbers, pairs, "names"].sort());
});

test("a hash is fetched, a shipped package is not, and a malformed name is a wrong call", async () => {
  const { hub, lib, numbers, bendts } = await setting();
  const { stdout } = await bendts("add", numbers, "bendts-tensor@1.0.0.0");
  expect(stdout).toBe(`bendts-tensor@1.0.0.0 ships with bendts\nadded ${numbers} (2 files)\n`);
  expect(readdirSync(lib)).toEqual([numbers]);
  expect(await bendts("add", "numbers@1.0")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("four numbers"),
  });
  expect(hub.asked.filter((address) => address.startsWith("name/"))).toEqual([]);
});

test.skipIf(process.platform === "win32")("a full disk leaves nothing, and is named", async () => {
  const { hub, lib } = await setting();
  hub.publish("large@1.0.0.0", { "a.md": "small", "b.md": "large".repeat(1000) });
  const args = ["-c", 'ulimit -f 1 && exec "$@"', "sh", process.execPath, BIN, "add", "large@1.0.0.0"];
  const env = { ...process.env, BEND_HUB: hub.url, BEND_LIB: lib };
  const stderr = await new Promise((resolve) => execFile("sh", args, { env }, (_error, _out, text) => resolve(text)));
  expect([stderr, readdirSync(lib)]).toEqual([`error: cannot write ${lib}: file too large\n`, []]);
});

test("a kill half-way leaves nothing", async () => {
  const { hub, lib, numbers, start } = await setting();
  const child = start(["add", "pairs@0.1.0.0"], () => {});
  hub.answers.set(`${numbers}/src/two.bend`, () => child.kill("SIGKILL"));
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
  expect(readdirSync(lib)).toEqual([]);
});

describe("a failure has its own message, and leaves the library as it was", () => {
  const republish = (files) => (hub) => hub.publish("numbers@1.0.0.0", files);
  const endless = (response) => {
    const more = () => response.write(Buffer.alloc(2 ** 20), (error) => error || more());
    more();
  };
  test.each([
    [
      "an unknown name",
      (hub) => hub.answers.delete("name/numbers@1.0.0.0"),
      /does not have numbers@1.0.0.0 \(which pairs@0.1.0.0 imports\)/,
    ],
    [
      "an answer that breaks off",
      (hub) => hub.answers.set("name/numbers@1.0.0.0", (response) => response.write("0x", () => response.socket.end())),
      /broke off while sending numbers/,
    ],
    ["a release taken down", (hub) => hub.answers.set("name/numbers@1.0.0.0", 410), /was taken down/],
    ["a broken hub", (hub) => hub.answers.set("name/numbers@1.0.0.0", 503), /answered 503/],
    ["an answer that is no hash", (hub) => hub.answers.set("name/numbers@1.0.0.0", "../x"), /not a package's hash/],
    ["a changed manifest", (hub, hash) => hub.answers.set(`${hash}/manifest`, "x"), /manifest .* does not match/],
    ["a changed file", (hub, hash) => hub.answers.set(`${hash}/src/two.bend`, "x"), /two.bend .* does not match/],
    ["a stalled answer", (hub, hash) => hub.answers.set(`${hash}/src/two.bend`, (to) => to.write("i")), /stalled/],
    ["an endless answer", (hub, hash) => hub.answers.set(`${hash}/manifest`, endless), /too large/],
    ["no network", (hub) => hub.stop(), /cannot reach the hub/],
    ["a path that climbs out", republish({ "../outside.bend": "x" }), /not in normal form/],
    ["an absolute path", republish({ "/outside.bend": "x" }), /not in normal form/],
    ["a path for Windows", republish({ "..\\outside.bend": "x" }), /not in normal form/],
    ["paths that differ in case", republish({ "a.bend": "x", "A.bend": "y" }), /clashes/],
    ["a file that is also a folder", republish({ a: "x", "a/b.bend": "y" }), /clashes/],
  ])("%s", async (name, spoil, message) => {
    const { hub, numbers, lib } = await setting();
    spoil(hub, numbers);
    const client = new Hub({ url: hub.url, patience: name === "a stalled answer" ? 1500 : undefined });
    const shipped = ["bendts-tensor@1.0.0.0"];
    const store = new Store(lib);
    const fetching = fetchPackages(["pairs@0.1.0.0"], { hub: client, store, shipped, onProgress: () => {} });
    await expect(fetching.then((added) => install(store, added))).rejects.toThrow(message);
    expect(readdirSync(lib)).toEqual([]);
  });
});

test("no manifest gives a path outside its package", () => {
  const piece = fc.constantFrom("a", "B", ".", "..", "/", "/", "\\", " ", ":", "\0", "%2e", "é", "\r", "\n");
  const staysInside = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    try {
      for (const { path } of parseManifest(`${digestOf("")} ${pieces.join("")}`, "p")) {
        expect(join("/lib/p", path)).toBe(`/lib/p/${path}`);
      }
    } catch (error) {
      if (!(error instanceof HubError)) throw error;
    }
  });
  fc.assert(staysInside, { seed: 1, numRuns: 3000 });
});
