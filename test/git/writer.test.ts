// The commits of a store, and how its ref moves to them.
import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { openRepository } from "../../src/host/git/repository.ts";
import { withEditCommit } from "../../src/host/store/commits.ts";
import { advanceRef, STORE_REF } from "../../src/host/store/refs.ts";
import { World } from "../support/world.ts";

const recordFile = (number) => ({
  path: `records/${String(number).padStart(32, "0")}.json`,
  bytes: Buffer.from("{}"),
});

/** Gives the commit, or undefined when the ref did not move to it. */
async function commitOn(machine, base, { put = [], remove = [] }, variables = {}) {
  const repository = await openRepository(machine.dir, { ...machine.env, ...variables });
  const advance = async (commit) => await advanceRef(repository, STORE_REF, base, commit) ? commit.id : undefined;
  return withEditCommit(repository, base, { put, remove }, advance).finally(() => repository.git.close());
}

const pathsAt = (machine, commit) => machine.git("ls-tree", "-r", "--name-only", commit).split("\n").filter(Boolean);

test("a commit on a stale parent, or on none, does not move the store", async () => {
  const machine = new World().clone("dev");
  const first = await commitOn(machine, undefined, { put: [recordFile(1)] });
  const second = await commitOn(machine, first, { put: [recordFile(2)] });
  for (const stale of [first, undefined]) {
    assert.is(await commitOn(machine, stale, { put: [recordFile(3)] }), undefined);
  }
  assert.is(
    machine.git("for-each-ref", "--format=%(refname) %(objectname)", "refs/majordomus"),
    `${STORE_REF} ${second}`,
  );
});

test("a store's ref that points at a branch is replaced, and the branch stays", async () => {
  const machine = new World().clone("dev");
  const head = machine.git("rev-parse", "HEAD");
  machine.git("symbolic-ref", STORE_REF, "refs/heads/main");
  const commit = await commitOn(machine, head, { put: [recordFile(1)] });
  assert.equal([machine.git("rev-parse", STORE_REF), machine.git("rev-parse", "main")], [commit, head]);
});

test("small and large edits both add and remove, down to an empty store", async () => {
  for (const count of [3, 1500]) {
    const machine = new World().clone("dev");
    const files = Array.from({ length: count }, (_, at) => recordFile(at));
    const paths = files.map(({ path }) => path);
    const full = await commitOn(machine, undefined, { put: files });
    assert.equal(pathsAt(machine, full), paths);
    const empty = await commitOn(machine, full, { remove: paths });
    assert.is(machine.git("ls-tree", empty), "");
    machine.git("fsck", "--strict");
  }
});

test("a file replaces every entry of its name, and other files stay", async () => {
  const machine = new World().clone("dev");
  const makeTree = (...rows) => machine.exec(["git", "mktree"], { input: `${rows.join("\n")}\n` }).stdout.trim();
  const blob = `100644 blob ${machine.git("rev-parse", "HEAD:README.md")}`;
  const file = recordFile(1);
  const twice = Array(2).fill(`${blob}\t${file.path.slice("records/".length)}`);
  const root = makeTree(`${blob}\tREADME.md`, `040000 tree ${makeTree(...twice)}\trecords`);
  const base = machine.git("commit-tree", "-m", "odd", root);
  const commit = await commitOn(machine, base, { put: [file] });
  assert.equal(
    [pathsAt(machine, commit), machine.git("show", `${commit}:${file.path}`)],
    [["README.md", file.path], "{}"],
  );
});

test("a commit names the user as git would, or majordomus where git knows no user", async () => {
  const machine = new World().clone("dev");
  const peopleWith = async (variables) => {
    machine.git("update-ref", "-d", STORE_REF);
    const only = { GIT_CONFIG_SYSTEM: "/dev/null", ...variables };
    const commit = await commitOn(machine, undefined, { put: [recordFile(1)] }, only);
    return machine.git("log", "--format=%an <%ae>, %cn <%ce>", commit);
  };
  const nobody = "majordomus <majordomus@invalid>";
  machine.git("config", "user.name", "Zoë <Z>");
  assert.is(await peopleWith({}), `${nobody}, ${nobody}`);
  machine.git("config", "user.email", "zoe@example.com");
  machine.git("config", "committer.name", "Desk");
  assert.is(await peopleWith({ GIT_AUTHOR_EMAIL: "z@example.com" }), "Zoë Z <z@example.com>, Desk <zoe@example.com>");
});

test.run();
