import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { openWorkspace } from "../../compiler/node/workspace.js";
import { BIN } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const number = (value) => `import Base\n\ndef n() -> Nat:\n  ${value}\n`;
const claim = "import Base\nimport ../lib/n.bend as N\n\ndef claim() -> {N.n() == 2n : Nat}:\n  {==}\n";

function watching(cwd, ...paths) {
  const child = spawn(process.execPath, [BIN, "check", "--watch", "--json", ...paths], { cwd });
  onTestFinished(() => child.kill());
  const rounds = createInterface(child.stdout)[Symbol.asyncIterator]();
  /** One change may take several rounds to settle. A wrong result leaves the test to time out. */
  const until = async (expected) => {
    for (let seen = ""; seen !== expected; ) {
      const { results } = JSON.parse((await rounds.next()).value);
      seen = results.map(({ file, verdict }) => `${file} ${verdict}`).join(", ");
    }
  };
  return { child, until };
}

test("follows an import that appears, changes, is replaced and goes; Ctrl-C ends it quietly", async () => {
  const folder = folderWith({ "app/main.bend": claim });
  const { child, until } = watching(`${folder}/app`, "main.bend");
  await until("main.bend error");
  mkdirSync(`${folder}/lib`);
  writeFileSync(`${folder}/lib/n.bend`, number("2n"));
  await until("main.bend ok");
  writeFileSync(`${folder}/lib/n.bend`, number("3n"));
  await until("main.bend error");
  writeFileSync(`${folder}/lib/saved.tmp`, number("Nat.add(1n, 1n)"));
  renameSync(`${folder}/lib/saved.tmp`, `${folder}/lib/n.bend`);
  await until("main.bend ok");
  rmSync(`${folder}/lib/n.bend`);
  await until("main.bend error");

  child.kill("SIGINT");
  const [said] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect(new Set(said.join("").trim().split("\n"))).toEqual(new Set(["Watching for changes. Press Ctrl-C to stop."]));
});

test("follows an import whose folders are made late, and replaced", async () => {
  const folder = folderWith({ "app/main.bend": claim.replace("lib/", "lib/deep/") });
  const { until } = watching(`${folder}/app`);
  await until("main.bend error");
  for (const old of ["first", "second"]) {
    mkdirSync(`${folder}/lib/deep`, { recursive: true });
    writeFileSync(`${folder}/lib/deep/n.bend`, number("2n"));
    await until("main.bend ok");
    writeFileSync(`${folder}/lib/deep/n.bend`, number("3n"));
    await expect(until("main.bend error")).resolves.toBeUndefined();
    renameSync(`${folder}/lib`, `${folder}/${old}`);
  }
});

test("it rests once an import is gone", async () => {
  const folder = folderWith({ "app/main.bend": claim, "lib/n.bend": number("2n") });
  const workspace = openWorkspace();
  expect(workspace.check(`${folder}/app/main.bend`).verdict).toBe("ok");
  rmSync(`${folder}/lib`, { recursive: true });
  expect(workspace.files.haveChanged()).toBe(true);
  expect(workspace.check(`${folder}/app/main.bend`).verdict).toBe("error");
  expect(workspace.files.haveChanged()).toBe(false);
});

test("a folder's new file becomes an entry", async () => {
  const folder = folderWith({ "a.bend": number("1n") });
  const { until } = watching(folder);
  await until("a.bend ok");
  mkdirSync(`${folder}/new`);
  writeFileSync(`${folder}/new/b.bend`, number("?TODO"));
  await expect(until("a.bend ok, new/b.bend incomplete")).resolves.toBeUndefined();
});

test("a build follows its foreign script, which may be missing at first", async () => {
  const cwd = folderWith({ "a.bend": 'import Base\n\ndef answer() -> IO(U32):\n  import "./answer.js"\n' });
  const child = spawn(process.execPath, [BIN, "build", "a.bend", "--js", "-o", "out", "--watch"], { cwd });
  onTestFinished(() => child.kill());
  for await (const line of createInterface(child.stderr)) if (line.startsWith("Watching")) break;
  for (const answer of ["41", "42"]) {
    writeFileSync(`${cwd}/answer.js`, `io_eff(CID(answer), () => ${answer});`);
    const built = () => readFileSync(`${cwd}/out/foreign/answer.js`, "utf8");
    await vi.waitFor(() => expect(built()).toContain(`=> ${answer}`), { timeout: 60_000 });
  }
});

test("it ends once nobody reads its results", async () => {
  const cwd = folderWith({ "a.bend": number("1n") });
  const child = spawn(process.execPath, [BIN, "check", "--watch"], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  child.stdout.destroy();
  expect(await new Promise((resolve) => child.on("exit", resolve))).toBe(0);
});
