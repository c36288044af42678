import { existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertSound, freshBody, idsAt, leave, publish, STORE, wrappedGit } from "../support/plain-git.ts";
import { temporaryFolder, World } from "../support/world.ts";

const codes = (items) => items.map(({ code }) => code);

function pair(...initFlags) {
  const world = new World(...initFlags);
  return { world, laptop: world.clone("laptop"), desktop: world.clone("desktop") };
}

test("a SHA-256 repository carries work there and back", () => {
  const { world, laptop, desktop } = pair("--object-format=sha256");
  laptop.write("draft.txt", "half\n");
  desktop.write("draft.txt", "half\n");
  const { record } = leave(laptop).publish;
  assert.is(record.head.length, 64);
  const { source } = desktop.json("arrive").plan;
  assert.equal([source.relation, source.same_uncommitted_work], ["exact", true]);
  assert.is(leave(desktop).publish.record.parent, record.id);
  assert.is(laptop.json("continuity verify --remote origin").records, 2);
  assertSound(laptop, desktop, world.remote);
});

test("a bare clone syncs and verifies, and says what needs a working tree", () => {
  const { world, laptop } = pair();
  const bare = world.clone("bare", "--bare");
  leave(laptop);
  assert.is(bare.json("continuity sync").fetched, 1);
  assert.is(bare.json("continuity status").store.sync, "in_sync");
  assert.is(bare.json("continuity verify").records, 1);
  for (const command of ["continuity publish", "continuity plan", "continuity resume"]) {
    assert.is(bare.json(command, { status: 12 }).error.code, "no_working_tree");
  }
  assert.not.ok(existsSync(bare.path(".ai")));
});

test("a mirror pushes its records alone, and its store stays its own", () => {
  const { world, laptop } = pair();
  const mirror = world.clone("mirror", "--mirror");
  publish(laptop);
  mirror.git("fetch", "-q", laptop.dir, `${STORE}:${STORE}`, "main:private");
  const tip = mirror.git("rev-parse", STORE);
  leave(world.clone("other"));
  const { store, published } = mirror.json("continuity sync");
  assert.equal([published, store.records, mirror.git("rev-parse", `${STORE}^`)], [1, 2, tip]);
  assert.is(world.remote.git("for-each-ref", "--format=%(refname)"), `refs/heads/main\n${STORE}`);
});

test("a sparse checkout is clean, and obeys settings that are outside its cone", () => {
  const { world, laptop } = pair();
  laptop.json("continuity trust add");
  laptop.commit({ "api/a.ts": "a\n", "web/b.ts": "b\n" });
  laptop.git("push", "-q");
  leave(laptop);
  const sparse = world.clone("sparse", "--sparse");
  sparse.git("sparse-checkout", "set", "--sparse-index", "api");
  assert.not.ok(existsSync(sparse.path(".ai")));
  const { plan } = sparse.json("arrive");
  assert.equal([plan.status, plan.record.trust], ["ready", "trusted"]);
  assert.is(leave(sparse).publish.record.working_tree, "clean");
});

test("a detached HEAD hands over with no branch", () => {
  const { laptop, desktop } = pair();
  laptop.git("switch", "-q", "--detach");
  const { record } = leave(laptop).publish;
  assert.is(record.branch, undefined);
  assert.is(publish(laptop).parent, record.id);
  assert.is(desktop.json("arrive").plan.source.relation, "exact");
});

test("with no commit yet a handover is kept, and published once the repository has an identity", () => {
  const fresh = new World().machine("fresh");
  fresh.git("init", "-q", "-b", "main");
  fresh.json("handover", { input: freshBody() });
  assert.match(fresh.json("continuity publish", { status: 12 }).error.message, /no commit.*Make a commit/);
  const mesh = "schema: mesh/v1\nkind: mesh-declaration\nid: majordomus\ncooperation:\n  repository: importer\n";
  fresh.write(".ai/repo/mesh/majordomus.yaml", mesh);
  const { record } = fresh.json("continuity publish");
  assert.equal([record.branch, record.head], ["main", undefined]);
});

test("a rebase that has stopped on a conflict is handed over, and goes on undisturbed", () => {
  const { laptop, desktop } = pair();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "README.md": "Ours.\n" });
  desktop.commit({ "README.md": "Theirs.\n" });
  desktop.git("push", "-q");
  laptop.git("fetch", "-q");
  assert.match(laptop.tryGit("rebase", "origin/main").stderr, "could not apply");
  const index = laptop.read(".git/index");
  assert.equal(leave(laptop).uncommitted_files, ["README.md"]);
  assert.is(laptop.read(".git/index"), index);
  const { source } = desktop.json("arrive", { status: 10 }).plan;
  assert.equal([source.expected_branch, source.origin_changed], ["feature", ["README.md"]]);
  laptop.write("README.md", "Both.\n");
  laptop.git("add", "README.md");
  laptop.git("-c", "core.editor=true", "rebase", "--continue");
  assert.is(laptop.git("branch", "--show-current"), "feature");
});

test("a submodule has a store of its own, and counts in its parent by its commit", () => {
  const { world, laptop } = pair();
  const library = new World();
  for (const setting of [["protocol.file.allow", "always"], ["submodule.recurse", "true"]]) {
    laptop.git("config", "--global", ...setting);
  }
  laptop.git("config", "push.recurseSubmodules", "on-demand");
  laptop.git("submodule", "add", "-q", library.remote.dir, "lib");
  laptop.commit();
  const inner = laptop.at(laptop.path("lib"));
  inner.write("scratch.txt", "x");
  const { record } = leave(inner).publish;
  assert.equal(leave(laptop).uncommitted_files, []);
  inner.commit();
  assert.equal(leave(laptop).uncommitted_files, ["lib"]);
  assert.equal([idsAt(library.remote), idsAt(world.remote).length], [[record.id], 2]);
  assert.is(library.remote.git("rev-list", "--count", "main"), "1");
});

test("a subfolder, a link to it and a linked worktree share one store, with a position for each worktree", () => {
  const { world, laptop } = pair();
  laptop.git("worktree", "add", "-q", "-b", "feature", "../feature");
  const linked = laptop.at(laptop.path("..", "feature"));
  mkdirSync(laptop.path("src", "deep"), { recursive: true });
  symlinkSync(laptop.path("src", "deep"), join(world.root, "shortcut"));
  const first = publish(laptop.at(laptop.path("src", "deep")));
  const apart = publish(linked);
  const second = leave(laptop.at(world.root), ["--repo", "shortcut"]).publish.record;
  assert.equal([apart.parent, second.parent], [undefined, first.id]);
  const { position, store } = linked.json("continuity status");
  assert.equal([position.record, store.records, store.sync], [apart.id, 3, "in_sync"]);
  assert.not.ok(existsSync(laptop.path("src", "deep", ".ai")));
});

test("an unrelated repository put in the same folder gets nothing of the first", () => {
  const { world, laptop } = pair();
  leave(laptop);
  renameSync(laptop.dir, `${laptop.dir}.old`);
  mkdirSync(laptop.dir);
  laptop.git("clone", "-q", new World().remote.dir, ".");
  laptop.git("remote", "add", "former", world.remote.dir);
  const { fetched, resumable, diagnostics } = laptop.json("continuity sync --remote former");
  assert.equal([fetched, resumable, codes(diagnostics)], [0, [], ["continuity.foreign_repository"]]);
  assert.is(laptop.json("continuity plan").status, "nothing_to_resume");
});

test("no git, a folder that is no repository and one that is not there each get one line", () => {
  const { world, laptop } = pair();
  const plain = world.machine("plain");
  const cases = [
    [laptop.run("continuity sync", { env: { PATH: temporaryFolder() } }), /git could not be started\. Install git/],
    [plain.run("continuity sync"), /is not a git repository.*pass --repo/],
    [plain.run("continuity status --repo absent"), /absent is not a folder/],
  ];
  for (const [{ status, stdout, stderr }, wording] of cases) {
    assert.equal([status, stdout], [12, ""]);
    assert.match(stderr, /^majordomus: .*\n$/);
    assert.match(stderr, wording);
  }
});

test("a git that is too old is named as the cause", () => {
  const { laptop } = pair();
  // Before 2.31, rev-parse repeats this option as it does any that it does not know.
  const env = wrappedGit(laptop, `case "$*" in *--path-format*) echo --path-format=absolute;; esac; exec git "$@"`);
  assert.match(laptop.json("continuity status", { env, status: 12 }).error.message, /Install git 2\.39 or later/);
});

test.run();
