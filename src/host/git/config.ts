import type { Git } from "./git.ts";

/** Git's settings at one moment. Ask with the section and the name in lower case. */
export class GitConfig {
  readonly #values = new Map<string, string[]>();

  static async read(git: Git): Promise<GitConfig> {
    const config = new GitConfig();
    for (const entry of (await git.text(["config", "-z", "--list"])).split("\0").slice(0, -1)) {
      const [key, ...value] = entry.split("\n");
      const values = config.all(key);
      // A key with no `=` is git's way to write true.
      values.push(value.length > 0 ? value.join("\n") : "true");
      config.#values.set(key, values);
    }
    return config;
  }

  keys(): string[] {
    return [...this.#values.keys()];
  }

  all(key: string): string[] {
    return this.#values.get(key) ?? [];
  }

  get(key: string): string | undefined {
    return this.all(key).at(-1);
  }

  isOn(key: string, otherwise = false): boolean {
    const value = this.get(key);
    return value === undefined ? otherwise : /^(true|yes|on|[-+]?0*[1-9]\d*[kmg]?)$/i.test(value);
  }

  /** The user and password, as written, of every URL that a remote has or is rewritten to. */
  credentials(): string[] {
    const urls = this.keys().flatMap((key) =>
      /^remote\..+url$/s.test(key) ? this.all(key) : key.startsWith("url.") ? key : []
    );
    return urls.flatMap((url) => /:\/\/([^/]*:.*)@/s.exec(url)?.[1] ?? []);
  }

  remotes(): string[] {
    return this.keys().flatMap((key) => /^remote\.(.+)\.url$/s.exec(key)?.[1] ?? []);
  }
}
