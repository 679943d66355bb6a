// A page in headless Chromium, served from a folder on this machine, for the length of one test.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { onTestFinished } from "vitest";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (found === undefined) throw new Error("this spec needs Chromium on PATH, or its path in CHROMIUM");
  return found;
}

/** Opens the folder's `index.html`. `headers` go with every response. */
export async function openPage(folder: string, headers: Record<string, string> = {}): Promise<Page> {
  const server = createServer(({ url = "/" }, response) => {
    const path = join(folder, new URL(url, "http://localhost").pathname);
    if (!(extname(path) && existsSync(path))) return response.writeHead(404).end();
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    return response.writeHead(200, { "content-type": type, ...headers }).end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
  return page;
}
