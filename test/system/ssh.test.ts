// Real SSH: an sshd that the test starts on the namespace's loopback, with keys that the test makes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { answer, assertSound, freshBody, idsAt, publish, until } from "../support/plain-git.ts";
import { onTerminal, putOnPath } from "../support/terminal.ts";
import { World } from "../support/world.ts";
import { mounted } from "./mounts.ts";

const [PORT, SILENT_PORT, PASSPHRASE] = [2222, 2223, "open the gate"];
const world = new World();
const host = world.machine("host");
let sshd;

test.before(async () => {
  for (const [name, passphrase] of [["host", ""], ["plain", ""], ["locked", PASSPHRASE], ["stranger", ""]]) {
    assert.is(host.exec(["ssh-keygen", "-q", "-t", "ed25519", "-N", passphrase, "-f", name]).status, 0);
  }
  host.write("authorized", host.read("plain.pub") + host.read("locked.pub"));
  host.write("known", `[127.0.0.1]:${PORT} ${host.read("host.pub")}`);
  host.write("passwd", `root:x:0:0::${host.home}:/bin/sh\ngit:x:1000:1000::${host.home}:/bin/sh\n`);
  host.write(
    "sshd_config",
    `ListenAddress 127.0.0.1:${PORT}\nHostKey ${host.path("host")}\nAuthorizedKeysFile ${host.path("authorized")}\n`
      + `PidFile none\nStrictModes no\nPasswordAuthentication no\nPerSourcePenalties no\nSetEnv PATH=${process.env.PATH}\n`,
  );
  // The account `git` exists only in this namespace's copy of the list. As that user, sshd needs no other.
  const program = host.exec(["sh", "-c", "command -v sshd"]).stdout.trim();
  await mounted(["--bind", host.path("passwd")], "/etc/passwd", async () => {
    const asGit = ["--map-user=1000", "--map-group=1000", "--mount"];
    sshd = spawn("unshare", [...asGit, program, "-D", "-e", "-f", host.path("sshd_config")], { env: host.env });
    let said = "";
    sshd.stderr.on("data", (text) => said += text);
    await until(() => said.includes("listening") || sshd.exitCode !== null);
    assert.match(said, "listening");
  });
});
test.after(() => sshd.kill());

/** A clone whose remote is an alias in its own SSH settings, as people write them. */
function clone(name, key, { port = PORT, known = host.path("known") } = {}) {
  const machine = world.clone(name);
  const settings = [
    "Host forge\nHostName 127.0.0.1\nUser git\nIdentitiesOnly yes",
    `Port ${port}\nIdentityFile ${host.path(key)}\nUserKnownHostsFile ${known}\n`,
  ];
  machine.write("../ssh_config", settings.join("\n"));
  machine.git("config", "core.sshCommand", `ssh -F ${machine.path("../ssh_config")}`);
  machine.git("remote", "set-url", "origin", `forge:${world.remote.dir}`);
  return machine;
}

test("work goes there and back", async () => {
  const [laptop, desktop] = [clone("laptop", "plain"), clone("desktop", "plain")];
  const { record } = (await answer(laptop, "leave", { input: freshBody() })).publish;
  assert.is((await answer(desktop, "arrive")).plan.record.id, record.id);
  await answer(desktop, "leave", { input: freshBody() });
  assert.is((await answer(laptop, "arrive")).plan.record.parent, record.id);
  assert.is((await answer(laptop, "continuity verify --remote origin")).records, 2);
  assertSound(world.remote, laptop);
});

for (
  const [name, key, options, said] of [
    ["a key that the host lacks", "stranger", {}, "Permission denied"],
    ["a key with a passphrase", "locked", {}, "Permission denied"],
    ["an unknown host", "plain", { known: "/dev/null" }, "Host key verification failed"],
  ]
) {
  test(`with no terminal, ${name} prompts for nothing and is unreachable`, async () => {
    const { action, detail } = await answer(clone(name.replaceAll(" ", "-"), key, options), "continuity sync", {
      status: 10,
    });
    assert.is(action, "unreachable");
    assert.match(detail, said);
  });
}

test("on a terminal the passphrase is asked for, and the record travels", async () => {
  const laptop = putOnPath(clone("typing", "locked"));
  const { id } = publish(laptop);
  const typed = [/passphrase/, `${PASSPHRASE}\r`];
  // Once for each connection: the listing, the fetch of the earlier tests' records, and the push.
  const { status, text } = await onTerminal(laptop, "majordomus continuity sync", [typed, typed, typed]);
  assert.is(status, 0, text);
  assert.ok(idsAt(world.remote).includes(id));
});

test("a host that never answers is given up on, and no ssh is left waiting", async () => {
  let open = 0;
  const silent = createServer((socket) => (open++, socket.resume().on("close", () => open--).on("error", () => {})));
  await once(silent.listen(SILENT_PORT, "127.0.0.1"), "listening");
  const laptop = clone("waiting", "plain", { port: SILENT_PORT });
  laptop.git("config", "majordomus.timeout", "2");
  const { detail } = await answer(laptop, "continuity sync", { status: 10 }).finally(() => silent.close());
  assert.match(detail, "Nothing came for 2 s");
  await until(() => open === 0);
});

test.run();
