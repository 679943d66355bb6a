// The three requests of `import.hub`. Whatever this gives back has been verified against its digest.

import { createHash } from "node:crypto";
import { MAX_FILE_BYTES } from "../program/host.js";
import { HubError } from "./error.js";
import { parseManifest } from "./manifest.js";

export type PackageFile = Readonly<{ path: string; bytes: Buffer }>;

export type HubOptions = Readonly<{
  url: string;
  /** How long an answer may stay silent, in milliseconds. */
  patience?: number;
}>;

const MIB = 2 ** 20;
const MAX_NAME_BYTES = 1024;
const MAX_MANIFEST_BYTES = 4 * MIB;
const MAX_TOTAL_BYTES = 512 * MIB;
const LONGEST_REQUEST_MS = 600_000;
const PARALLEL_REQUESTS = 8;

export class Hub {
  private readonly url: string;
  private readonly patience: number;
  private readonly closing = new AbortController();
  private received = 0;

  constructor({ url, patience = 20_000 }: HubOptions) {
    this.url = url.replace(/\/+$/, "");
    this.patience = patience;
  }

  /** The hash that `name@version` stands for. `label` is what messages call the package, here and below. */
  async resolve(name: string, label: string): Promise<string> {
    const hash = (await this.get(`name/${name}`, label, MAX_NAME_BYTES)).toString().trim();
    if (!/^0x[0-9a-f]{32}$/.test(hash)) throw new HubError(`the hub's answer for ${label} is not a package's hash`);
    return hash;
  }

  async download(
    hash: string,
    label: string,
    onProgress: (done: number, total: number) => void,
  ): Promise<PackageFile[]> {
    const manifest = await this.getVerified(
      `${hash}/manifest`,
      `the manifest of ${label}`,
      MAX_MANIFEST_BYTES,
      hash.slice(2),
    );
    const entries = parseManifest(manifest.toString(), label);
    const waiting = entries.values();
    const files: PackageFile[] = [];
    const fetchSome = async (): Promise<void> => {
      for (const { path, digest } of waiting) {
        const address = `${hash}/${path.split("/").map(encodeURIComponent).join("/")}`;
        files.push({ path, bytes: await this.getVerified(address, `${path} of ${label}`, MAX_FILE_BYTES, digest) });
        onProgress(files.length, entries.length);
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, fetchSome));
    return files;
  }

  /** Ends the requests that are still under way after one has failed. */
  close(): void {
    this.closing.abort();
  }

  private async getVerified(address: string, what: string, limit: number, digest: string): Promise<Buffer> {
    const bytes = await this.get(address, what, limit);
    const found = createHash("sha256").update(bytes).digest("hex");
    if (found.startsWith(digest)) return bytes;
    throw new HubError(`${what} does not match its digest: expected ${digest}, found ${found}`);
  }

  private async get(address: string, what: string, limit: number): Promise<Buffer> {
    const slow = new AbortController();
    const silence = setTimeout(() => slow.abort(), this.patience);
    const deadline = setTimeout(() => slow.abort(), LONGEST_REQUEST_MS);
    let hasAnswered = false;
    try {
      const response = await fetch(`${this.url}/${address}`, {
        signal: AbortSignal.any([slow.signal, this.closing.signal]),
      });
      if (!response.ok) throw this.refusal(response.status, address, what);
      hasAnswered = true;
      const chunks: Uint8Array[] = [];
      let length = 0;
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        silence.refresh();
        chunks.push(chunk);
        length += chunk.length;
        this.received += chunk.length;
        if (length > limit) throw new HubError(`the hub's answer for ${what} is too large: over ${limit} bytes`);
        if (this.received > MAX_TOTAL_BYTES)
          throw new HubError(`the packages are too large: over ${MAX_TOTAL_BYTES / MIB} MiB`);
      }
      return Buffer.concat(chunks);
    } catch (error) {
      if (error instanceof HubError) throw error;
      if (slow.signal.aborted)
        throw new HubError(`the hub at ${this.url} stalled while sending ${what}; try again later`);
      if (hasAnswered) throw new HubError(`the hub at ${this.url} broke off while sending ${what}; try again`);
      const { message } = ((error as Error).cause ?? error) as Error;
      throw new HubError(`cannot reach the hub at ${this.url} (${message}); check the network, or set BEND_HUB`);
    } finally {
      clearTimeout(silence);
      clearTimeout(deadline);
    }
  }

  private refusal(status: number, address: string, what: string): HubError {
    const advice = address.startsWith("name/") ? "; check the name and the version" : "";
    if (status === 404) return new HubError(`the hub at ${this.url} does not have ${what}${advice}`);
    if (status === 410) return new HubError(`${what} was taken down; use another version`);
    return new HubError(`the hub at ${this.url} answered ${status} for ${what}`);
  }
}
