// What `leave --carry` sends, what it refuses, and how long the remote keeps it.
import { randomBytes } from "node:crypto";
import { chmodSync, renameSync, rmSync, truncateSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { carry, codeOn, take, twoMachines, workOf } from "../support/code.ts";
import { pairUp } from "../support/private.ts";
import { body } from "../support/world.ts";

const token = () => ["ghp", randomBytes(18).toString("hex")].join("_");
const refsOf = (machine) => machine.git("for-each-ref");

test("a secret or a large file refuses the whole leave, and an uncommitted one can be left out", () => {
  const [pushed, loose, staged, committed] = [token(), token(), token(), token()];
  const { world, laptop, desktop } = twoMachines({ "fixture.js": `const sample = "${pushed}";\n` });
  const before = refsOf(world.remote);
  const refusal = (...flags) => {
    const { status, stderr } = laptop.run(["leave", "--carry", ...flags], { input: body() });
    assert.is(status, 10, stderr);
    assert.not.match(stderr, "ghp_");
    assert.is(refsOf(world.remote), before);
    return stderr;
  };
  laptop.commit({ "old.js": `\n\nconst key = "${committed}";\n` });
  laptop.commit({ "old.js": "mended\n" }, `Drop ${committed}`);
  laptop.write("a.txt", staged);
  laptop.git("add", "a.txt");
  laptop.write("a.txt", "mended");
  laptop.write("src/keys.js", `// Keys\nconst key = "${loose}";\n`);
  laptop.write("fixture.js", `const password = options.password; // /home/ci/x\nconst sample = "${pushed}";\n`);
  const said = refusal();
  for (
    const part of [/src\/keys\.js:2 holds/, /a\.txt:1 .*staged/, /old\.js:3 .*unpushed commit/, /message of commit/]
  ) {
    assert.match(said, part);
  }
  assert.not.match(said, "fixture.js");

  laptop.git("reset", "-q", "origin/main");
  laptop.write("dump.bin", "");
  truncateSync(laptop.path("dump.bin"), 2 ** 30);
  assert.match(refusal("--exclude", "src"), "dump.bin (1024 MiB)");
  rmSync(laptop.path("dump.bin"));
  assert.is(laptop.run("leave --carry --exclude scr").status, 2);
  const { code } = laptop.json("leave --carry --exclude src").publish;
  assert.equal(code.stayed, [{ path: "src/keys.js", why: "excluded" }]);

  // A publication with no flags, as automatic sync makes, goes by the setting and remembers what was left out.
  laptop.git("config", "majordomus.carry", "true");
  pairUp(laptop, desktop);
  laptop.write("a.txt", "by default");
  laptop.json("handover", { input: body("Later.") });
  assert.is(laptop.json("continuity auto-sync --occasion handover").outcome, "published");
  take(desktop);
  assert.equal([desktop.read("a.txt"), workOf(desktop).files["src/keys.js"]], ["by default", undefined]);
});

test("code waits offline with its record, and stays on the remote until something ends it", () => {
  const { world, laptop, desktop } = twoMachines();
  laptop.write("a.txt", "one");
  const first = carry(laptop);
  renameSync(world.remote.dir, `${world.remote.dir}.away`);
  laptop.write("a.txt", "two");
  const offline = laptop.json("leave --carry", { status: 10, input: body() });
  assert.is(offline.code_sent, false);
  renameSync(`${world.remote.dir}.away`, world.remote.dir);
  assert.equal(codeOn(world.remote), [first]);
  laptop.json("leave", { input: body("Words alone.") });
  const second = offline.publish.record.id;
  assert.equal(codeOn(world.remote), [second]);

  desktop.json("arrive");
  desktop.json("leave", { input: body("Only read.") });
  assert.equal(codeOn(world.remote), [second]);
  assert.match(desktop.run("context").stdout, "\n  majordomus arrive --take");
  desktop.json(["continuity", "dismiss", second]);
  assert.not.match(desktop.run("context").stdout, "--take");
  laptop.json(["continuity", "withdraw", second]);
  laptop.json("continuity sync");
  assert.equal([codeOn(world.remote), codeOn(laptop)], [[], []]);
});

test("code that nobody took goes when its work is done, and the default carries none with that last record", () => {
  const { world, laptop } = twoMachines();
  laptop.git("config", "majordomus-continuity.carry", "true");
  laptop.write("a.txt", "one");
  assert.ok(laptop.json("leave", { input: body() }).code_sent);
  laptop.json("done");
  assert.equal(codeOn(world.remote), []);
});

test("where the remote takes only branches, the words go, leave says so, and an export carries the code", () => {
  const { world, laptop, desktop } = twoMachines();
  world.remote.write("hooks/update", "#!/bin/sh\ncase $1 in refs/heads/*) ;; *) exit 1;; esac\n");
  chmodSync(world.remote.path("hooks/update"), 0o755);
  for (const machine of [laptop, desktop]) machine.git("config", "majordomus.ref", "refs/heads/continuity");
  laptop.write("image.bin", randomBytes(40_000));
  const { sync, code_sent } = laptop.json("leave --carry", { status: 10, input: body() });
  assert.equal([sync.published, code_sent, sync.diagnostics[0].code], [1, false, "continuity.code_not_sent"]);

  const { content } = laptop.json("continuity export");
  const altered = content.replace(/.(?=.{2000}"}\n$)/, (letter) => letter === "A" ? "B" : "A");
  assert.is(
    desktop.json("continuity import", { status: 10, input: altered }).diagnostics[0].code,
    "continuity.code_altered",
  );
  desktop.json("continuity import", { input: content });
  take(desktop);
  assert.equal(workOf(desktop), workOf(laptop));
});

test("carrying adds no connection, code goes only where it was left for, and a nested repository is named", () => {
  const { world, laptop } = twoMachines();
  const log = `${world.root}/connections`;
  for (const program of ["upload", "receive"]) {
    laptop.git("config", `remote.origin.${program}pack`, `echo ${program} >>'${log}'; git-${program}-pack`);
  }
  laptop.git("init", "-q", "vendor/lib");
  laptop.write("vendor/lib/inner.txt", "1");
  laptop.write("a.txt", "edit");
  const { record, code } = laptop.json("leave --carry", { input: body() }).publish;
  assert.equal(code, { files: 1, commits: 0, stayed: [{ path: "vendor/lib", why: "repository" }] });
  assert.is(laptop.read("../../connections"), "upload\nreceive\n");
  const mirror = laptop.at(`${world.root}/mirror.git`);
  laptop.git("init", "-q", "--bare", mirror.dir);
  laptop.git("remote", "add", "mirror", mirror.dir);
  assert.is(laptop.json("continuity sync --remote mirror").published, 1);
  assert.equal([codeOn(world.remote), codeOn(mirror)], [[record.id], []]);

  // Git alone can open the payload.
  laptop.exec(["sh", "-c", `git cat-file blob refs/majordomus/work/${record.id}:payload >../code.bundle`]);
  const third = world.clone("third");
  third.git("fetch", "-q", laptop.path("../code.bundle"), "carried");
  third.git("stash", "apply", "FETCH_HEAD");
  assert.is(third.read("a.txt"), "edit");
});

test.run();
