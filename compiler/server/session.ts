// The state of one client's session, and the running of work that a later message can interrupt.

import { dirname, join } from "pathe";
import { type ClientCapabilities, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { Project } from "../analysis/project.js";
import { DiskHost } from "../node/disk-host.js";
import { sourcesUnder } from "../node/folders.js";
import { openWorkspace } from "../node/workspace.js";
import { MemoryHost } from "../program/memory-host.js";
import { Cancelled } from "../program/mishaps.js";
import { Documents } from "./documents.js";
import { disturbs, type Inbox, type Letter } from "./inbox.js";

/** An answer about the text as it was is still of use, so an edit waits this long for earlier requests. */
const GRACE_MS = 500;

export class Session {
  readonly project: Project;
  readonly documents: Documents;
  capabilities: ClientCapabilities = {};
  private readonly host = new MemoryHost({}, new DiskHost());
  private givesWayTo: (letter: Letter) => boolean = () => false;
  private savedFiles: string[] | undefined;

  constructor(
    readonly inbox: Inbox,
    budget: number | undefined,
  ) {
    const interrupt = (): void => {
      if (inbox.waiting().some(this.givesWayTo)) throw new Cancelled();
    };
    const workspace = openWorkspace({ host: this.host, budget, interrupt });
    this.documents = new Documents(this.host);
    this.project = new Project(workspace, this.host, () => (this.savedFiles ??= this.listFiles()));
  }

  /** Call this when files may have come or gone. */
  forgetFiles(): void {
    this.savedFiles = undefined;
  }

  /** Runs `work`, which throws `Cancelled` if such a message arrives on the way. */
  unless<Result>(givesWayTo: (letter: Letter) => boolean, work: () => Result): Result {
    this.givesWayTo = givesWayTo;
    return work();
  }

  /** Runs the handler of the current request. */
  answer<Result>(work: () => Result): Result {
    const id = this.inbox.current?.id;
    const outdates = (letter: Letter): boolean => disturbs(letter) && performance.now() > letter.arrival + GRACE_MS;
    const cancels = ({ method, params }: Letter): boolean => method === "$/cancelRequest" && params?.id === id;
    try {
      if (this.inbox.waiting().some(cancels)) throw new Cancelled();
      return this.unless((letter) => cancels(letter) || outdates(letter), work);
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      if (this.inbox.waiting().some(cancels)) throw new ResponseError(LSPErrorCodes.RequestCancelled, "cancelled");
      throw new ResponseError(LSPErrorCodes.ContentModified, "the text changed during the check");
    }
  }

  /** The sources under the workspace's folders, and those beside any open file. */
  private listFiles(): string[] {
    const { host, documents } = this;
    const beside = [...new Set([...documents.open.keys()].map(dirname))]
      .filter((folder) => !folder.startsWith(`${host.realPath(host.stdlib)}/`))
      .flatMap((folder) => host.list(folder).map((name) => join(folder, name)));
    const under = [...documents.folders].flatMap((folder) => sourcesUnder(folder, "skip"));
    return [...under, ...beside].flatMap((path) => (path.endsWith(".bend") ? (host.realPath(path) ?? []) : []));
  }
}
