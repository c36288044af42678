import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertSound, idsAt, leave, recordsAt, STORE, writeScript } from "../support/plain-git.ts";
import { World } from "../support/world.ts";

const SETTINGS = `
  color.ui=always core.abbrev=4 core.quotePath=true core.pager=false pager.config=true core.safecrlf=true
  core.logAllRefUpdates=always core.warnAmbiguousRefs=true column.ui=always user.useConfigOnly=true
  status.showUntrackedFiles=no status.branch=true status.showStash=true status.renames=copies status.relativePaths=true
  diff.external=false diff.noprefix=true diff.renames=copies diff.orderFile=absent diff.relative=true
  log.showSignature=true log.decorate=full log.showRoot=false log.follow=true format.pretty=oneline
  i18n.logOutputEncoding=UTF-16 i18n.commitEncoding=ISO-8859-1 branch.sort=-refname protocol.version=0
  fetch.prune=true fetch.pruneTags=true fetch.output=compact fetch.writeCommitGraph=true remote.origin.tagOpt=--tags
  push.default=matching push.followTags=true push.gpgSign=true push.autoSetupRemote=true remote.origin.push=refs/*:refs/*
  transfer.fsckObjects=true transfer.unpackLimit=1 commit.gpgSign=true alias.status=log
`.trim().split(/\s+/);

/** One day's work between two clones, and everything about it that is parsed from git or computed. */
function outcomeWith(world, name, prepare) {
  const [laptop, desktop] = ["laptop", "desktop"].map((part) => world.clone(`${name}-${part}`));
  world.remote.git("update-ref", "-d", STORE);
  for (const machine of [laptop, desktop]) {
    machine.git("mv", "README.md", "LISEZ-MOI é.md");
    machine.write("src/new.ts", "export {};\n");
    machine.git("tag", "-a", "-m", "private", "private");
  }
  const [env] = [laptop, desktop].map(prepare);
  const { uncommitted_files, unpushed_commits, sync } = leave(laptop, [], { env });
  const { plan } = desktop.json("arrive", { env });
  const [{ repository, source }] = recordsAt(world.remote);
  assert.is(world.remote.git("for-each-ref", "--format=%(refname)"), `refs/heads/main\n${STORE}`);
  assertSound(world.remote);
  return [repository, source, uncommitted_files, unpushed_commits, sync.action, plan.status, plan.source];
}

const world = new World();
const founder = world.clone("second");
founder.commit();
founder.git("push", "-q");
const plain = outcomeWith(world, "plain", () => ({}));

const configure = (machine, settings) => {
  for (const setting of settings) machine.git("config", "--global", ...setting.split("="));
};

test("git's settings change no result, and no signing program is run", () => {
  const signed = join(world.root, "signed");
  const signer = writeScript(join(world.root, "sign"), `touch ${signed}; exit 1`);
  assert.equal(plain[1].changed, ["LISEZ-MOI é.md", "README.md", "src/new.ts"]);
  assert.equal(
    outcomeWith(world, "set", (machine) => configure(machine, [...SETTINGS, `gpg.program=${signer}`])),
    plain,
  );
  assert.not.ok(existsSync(signed));
});

test("nor do they change what is read from the log", () => {
  const laptop = world.clone("log");
  laptop.json("session start");
  laptop.commit({ "é.txt": "x" }, "Añadir");
  configure(laptop, SETTINGS);
  const derived = laptop.read(laptop.json("handover --derive").path);
  for (const part of ["Añadir", "é.txt"]) assert.match(derived, part);
});

test("inherited variables and the locale change no result, and lead to no other repository", () => {
  const other = new World().clone("other");
  const trace = join(world.root, "trace");
  const env = {
    GIT_DIR: other.path(".git"),
    GIT_COMMON_DIR: other.path(".git"),
    GIT_WORK_TREE: other.dir,
    GIT_INDEX_FILE: other.path(".git/index"),
    GIT_OBJECT_DIRECTORY: other.path(".git/objects"),
    GIT_QUARANTINE_PATH: other.path(".git/objects"),
    GIT_SHALLOW_FILE: other.path("README.md"),
    GIT_CONFIG: other.path(".git/config"),
    GIT_NAMESPACE: "elsewhere",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_GLOB_PATHSPECS: "1",
    GIT_EXTERNAL_DIFF: "false",
    GIT_AUTHOR_DATE: "never",
    GIT_COMMITTER_NAME: "",
    GIT_DEFAULT_HASH: "sha256",
    GIT_TRACE: trace,
    GIT_TRACE_PACKET: trace,
    GIT_TRACE2_EVENT: trace,
    LANGUAGE: "de",
    LC_ALL: "tr_TR.UTF-8",
    TZ: "Pacific/Kiritimati",
  };
  const listing = () => readdirSync(other.dir, { recursive: true }).sort();
  const before = listing();
  assert.equal(outcomeWith(world, "inherited", () => env), plain);
  assert.equal(listing(), before);
  assert.not.ok(existsSync(trace));
});

test("replaced and grafted commits do not change the identity", () => {
  const head = founder.git("rev-parse", "HEAD");
  const rewrite = (machine) => {
    machine.git("replace", "--graft", head);
    machine.write(".git/info/grafts", `${head}\n`);
  };
  assert.equal(outcomeWith(world, "grafted", rewrite), plain);
});

test("URL rewrites work, from a file or from the environment", () => {
  const world = new World();
  const laptop = world.clone("laptop");
  laptop.git("remote", "set-url", "origin", "team:remote.git");
  const key = `url.${world.root}/.insteadOf`;
  leave(laptop, [], { env: { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: key, GIT_CONFIG_VALUE_0: "team:" } });
  laptop.git("config", "--global", key, "team:");
  leave(laptop);
  assert.is(idsAt(world.remote).length, 2);
});

test("the SSH command is the user's, from either place", () => {
  const world = new World();
  const laptop = world.clone("laptop");
  // It stands in for ssh by running its last argument, the remote command, here.
  const ssh = writeScript(join(world.root, "ssh"), `for last; do :; done; exec sh -c "$last"`);
  laptop.git("remote", "set-url", "origin", `127.0.0.1:${world.remote.dir}`);
  leave(laptop, [], { env: { GIT_SSH_COMMAND: ssh } });
  laptop.git("config", "core.sshCommand", ssh);
  leave(laptop);
  assert.is(idsAt(world.remote).length, 2);
});

test.run();
