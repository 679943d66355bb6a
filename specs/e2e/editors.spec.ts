import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { join } from "pathe";
import { expect, test } from "vitest";
import { BIN } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const CHECKOUT = join(import.meta.dirname, "../..");

/** Waits for a diagnostic, asks about the `double` that follows the emoji, and writes down the answers. */
const SESSION = `
vim.cmd("edit main.bend")
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic came")
vim.fn.search("double")
local function ask(method)
  local _, reply = next(vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 60000))
  return reply.result
end
local found = vim.diagnostic.get(0)[1]
local answers = {
  diagnostic = { code = found.code, text = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) },
  hover = ask("textDocument/hover"),
  definition = ask("textDocument/definition"),
}
vim.fn.writefile({ vim.fn.json_encode(answers) }, "answers.json")
`;

test("Neovim, set up as the manual says, gets a diagnostic, a hover and a definition", () => {
  const version = spawnSync("nvim", ["--version"], { encoding: "utf8" });
  expect(version.error, "this spec needs Neovim 0.7 or later on the PATH").toBeUndefined();
  const manual = readFileSync(join(CHECKOUT, "docs/editors.md"), "utf8");
  const [current, older] = [...manual.matchAll(/```lua\n(.*?)```/gs)].map(([, code]) => code);
  const folder = folderWith({
    "init.lua": /v0\.([789]|10)\./.test(version.stdout) ? older : current,
    "session.lua": SESSION,
    "lib.bend": "import Base\r\n# Twice as many.\r\ndef double(+n: Nat) -> Nat: Nat.add(n, n)\r\n",
    "main.bend": 'import Base\r\nimport ./lib.bend as L\r\ndef f() -> String & Nat: ("😀", L.double(oops))\r\n',
  });
  symlinkSync(BIN, join(folder, "bendts"));
  const homes = ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, folder]);
  const env = { ...process.env, ...Object.fromEntries(homes), PATH: folder + delimiter + process.env.PATH };
  const args = ["--headless", "-n", "-u", "init.lua", "-c", "luafile session.lua", "-c", "qall!"];
  const { stderr } = spawnSync("nvim", args, { cwd: folder, env, encoding: "utf8", timeout: 200_000 });
  expect(stderr).toBe("");

  const { diagnostic, hover, definition } = JSON.parse(readFileSync(join(folder, "answers.json"), "utf8"));
  expect(diagnostic).toEqual({ code: "unknown-name", text: "oops" });
  expect(hover.contents.value).toMatch(/def double\(\+n: Nat\) -> Nat.*Twice as many/s);
  expect(decodeURIComponent(definition.uri)).toBe(`file://${folder}/lib.bend`);
  expect(definition.range.start).toEqual({ line: 2, character: 4 });
});

test("the VS Code extension packs, with all that its manifest names", () => {
  const vsix = join(CHECKOUT, "editors/vscode/bendts.vsix");
  rmSync(vsix, { force: true });
  const { status, stdout, stderr } = spawnSync("npm run pack:vscode", { cwd: CHECKOUT, shell: true, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
  const { main, contributes } = JSON.parse(readFileSync(join(CHECKOUT, "editors/vscode/package.json"), "utf8"));
  // A zip archive holds its entries' names as plain text.
  const archive = readFileSync(vsix, "latin1");
  for (const path of ["package.json", main, contributes.grammars[0].path, contributes.languages[0].configuration]) {
    expect(archive.includes(join("extension", path)), path).toBe(true);
  }
});
