// The keys of single records and of their code: those that another of this person's devices has shared with this one,
// and those that this one has found to share. A letter is replaced in time, so they cannot be had again.
import { join } from "node:path";
import * as v from "valibot";
import { FileKey } from "../../core/people/letters.ts";
import type { DeviceKey } from "../../host/device.ts";
import { appendText, readText } from "../../host/files.ts";
import type { Repository } from "../../host/git/repository.ts";

const Row = v.pipe(v.string(), v.parseJson(), FileKey);

export class FileKeys {
  readonly #path: string;
  #all?: FileKey[];

  constructor({ ownDirectory }: Repository, { device }: DeviceKey) {
    this.#path = join(ownDirectory, "file-keys", device.node);
  }

  /** A torn line leaves its record unreadable, which is said, and the key is shared again while the work goes on. */
  #read(): FileKey[] {
    return this.#all ??= (readText(this.#path)?.split("\n") ?? []).map((line) => v.safeParse(Row, line))
      .flatMap(({ success, output }) => success ? [output] : []);
  }

  forHeader(mac: string): string | undefined {
    return this.#read().find((one) => one.mac === mac)?.key;
  }

  of(record: string): FileKey[] {
    return this.#read().filter((one) => one.record === record);
  }

  /** Records may share a part of their code, so a key may be that of several. */
  add(keys: FileKey[]): void {
    const all = this.#read();
    const before = all.length;
    for (const key of keys) if (!this.of(key.record).some(({ mac }) => mac === key.mac)) all.push(key);
    if (all.length > before) {
      appendText(this.#path, all.slice(before).map((one) => `${JSON.stringify(one)}\n`).join(""));
    }
  }
}
