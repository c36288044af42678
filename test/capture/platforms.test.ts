// The choices that differ on Windows, and a file system with no hard links.
import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { rename } from "../../src/host/files.ts";
import { withPlainNames } from "../../src/host/git/variables.ts";
import { launcherCommand, pathCandidates } from "../../src/host/launcher.ts";
import { detachedCommand } from "../../src/host/self.ts";
import { editorCommand } from "../../src/host/user-programs.ts";
import { ROOT } from "../support/shared.ts";
import { body, onDeno, World } from "../support/world.ts";

const world = new World();

test("the PATH is found under any spelling on Windows, with its extensions, and under one elsewhere", () => {
  const variables = { Path: "\"C:\\Program Files\\npm\";relative", PathExt: ".EXE;.CMD" };
  assert.equal(pathCandidates("m", variables, "win32"), [
    "C:\\Program Files\\npm\\m.exe",
    "C:\\Program Files\\npm\\m.cmd",
  ]);
  assert.equal(pathCandidates("m", { PATH: "/bin:relative", Path: "/usr/bin" }, "linux"), ["/bin/m"]);
  assert.equal(withPlainNames({ git_dir: "x" }, "win32"), { GIT_DIR: "x" });
});

test("nothing that Windows starts is sh, and only Deno 1 needs a shell to let go of a sync", () => {
  for (const deno of [undefined, "2.9.6"]) {
    for (const platform of ["linux", "win32"]) {
      assert.equal(detachedCommand(["m", "sync"], platform, deno), ["m", "sync"]);
    }
  }
  assert.equal(["linux", "win32"].map((platform) => detachedCommand(["m"], platform, "1.41.0")[0]), [
    "/bin/sh",
    "cmd.exe",
  ]);
  assert.equal(["linux", "win32"].map((platform) => launcherCommand("/m", platform)[0]), ["/m", "git"]);
  const command = editorCommand("echo 'two words'", "draft.md", "win32");
  assert.equal([command[0], world.machine("editor").exec(command).stdout], ["git", "two words draft.md\n"]);
});

test("a rename is tried again on Windows while the file is held open", () => {
  const heldFor = (tries) => () => {
    if (tries-- > 0) throw Object.assign(new Error("held"), { code: "EPERM" });
    return "moved";
  };
  assert.is(rename("a", "b", "win32", heldFor(2)), "moved");
  assert.throws(() => rename("a", "b", "linux", heldFor(1)), "held");
});

(onDeno ? test.skip : test)(
  "with no hard links, racing commands make one key, and notes and rotation work",
  async () => {
    const machine = world.clone("exfat");
    machine.env.NODE_OPTIONS = `--import=${join(ROOT, "test/capture/no-links.js")}`;
    const keys = join(machine.home, ".local/state/majordomus");
    // A process was killed while it held the claim.
    mkdirSync(join(keys, ".node.json.claim"), { recursive: true });
    utimesSync(join(keys, ".node.json.claim"), 1, 1);
    machine.json("continuity device");
    assert.equal(readdirSync(keys), ["node.json"]);
    const env = { XDG_STATE_HOME: join(machine.home, "raced") };
    const raced = await Promise.all([1, 2, 3].map(() => machine.start("continuity device --json", { env })));
    assert.equal(raced.map(({ json }) => json.public_key.length), [64, 64, 64]);
    assert.is(new Set(raced.map(({ json }) => json.public_key)).size, 1);
    machine.json("leave", { input: body() });
    const before = machine.json("history").events;
    assert.is(machine.json("history --rotate --keep 1").archived, 1);
    assert.equal(machine.json("history").events.slice(0, -1), before);
  },
);

test.run();
