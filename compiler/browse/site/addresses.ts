// Where each page lies. An address is in lower case, so that it is the same on any file system, and ends in a digest
// where that lost something. It depends on names alone, so links into a site outlive edits.

import { hash } from "node:crypto";
import type { Catalogue, Definition, File, Package } from "../catalogue.js";
import { keywordOf, labelOf } from "../facts.js";

const LONGEST_STEM = 60;

export class Addresses {
  private readonly stems = new Map<Package | File | Definition, string>();
  private readonly folders = new Set<string>();

  constructor({ packages }: Catalogue) {
    for (const home of packages) {
      this.stems.set(home, `${this.newFolder(home.kind === "project" ? "project" : home.name)}/index`);
      for (const file of home.files) {
        const folder = this.newFolder(labelOf(file).replace(/\.bend$/, ""));
        this.stems.set(file, `${folder}/index`);
        for (const definition of file.definitions.values())
          this.stems.set(definition, `${folder}/${stemOf(definition)}`);
      }
    }
  }

  /** From the top of the site. */
  path(subject: Package | File | Definition, extension: "html" | "txt" = "html"): string {
    return `${this.stems.get(subject)}.${extension}`;
  }

  /** From the page of any package, file or definition, as each lies one folder down. */
  href(subject: Package | File | Definition, extension: "html" | "txt" = "html"): string {
    return `../${this.path(subject, extension)}`;
  }

  /** Two copies of a package give two files with one label. */
  private newFolder(label: string): string {
    const words = label.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    let folder = `${words.join("-").slice(0, LONGEST_STEM)}-${digest(label)}`;
    while (this.folders.has(folder)) folder += "-2";
    this.folders.add(folder);
    return folder;
  }
}

/** The keyword in front keeps it from `index`, and from the names that Windows reserves. */
function stemOf(definition: Definition): string {
  const { name } = definition;
  const plain = name.toLowerCase().replace(/[^a-z0-9_.]/g, "_");
  const isWhole = plain === name && name.length <= LONGEST_STEM;
  return `${keywordOf(definition)}.${isWhole ? name : `${plain.slice(0, LONGEST_STEM)}-${digest(name)}`}`;
}

function digest(text: string): string {
  return hash("sha256", text).slice(0, 10);
}
