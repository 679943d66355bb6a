// A hub on loopback, which serves what a spec publishes to it.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const digestOf = (text) => createHash("sha256").update(text).digest("hex");

export async function startHub() {
  /** By address: a text, a status, or a function that answers by itself. */
  const answers = new Map();
  const asked = [];
  const server = createServer((request, response) => {
    const address = decodeURIComponent(request.url.slice(1));
    const answer = answers.get(address) ?? 404;
    asked.push(address);
    if (typeof answer === "function") answer(response);
    else if (typeof answer === "number") response.writeHead(answer).end();
    else response.end(answer);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);

  /** Gives the package's hash. */
  const publish = (name, files) => {
    const manifest = Object.entries(files)
      .map(([path, text]) => `${digestOf(text)} ${path}\n`)
      .join("");
    const hash = `0x${digestOf(manifest).slice(0, 32)}`;
    answers.set(`name/${name}`, ` ${hash}\n`).set(`${hash}/manifest`, manifest);
    for (const [path, text] of Object.entries(files)) answers.set(`${hash}/${path}`, text);
    return hash;
  };
  return { url: `http://127.0.0.1:${server.address().port}`, answers, asked, publish, stop };
}
