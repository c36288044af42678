import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { codes, held, leave, plan, publish, signer, STORE, sync, tamper, team } from "../support/journey.ts";
import { body } from "../support/world.ts";

const pathOf = (id) => `records/${id}.json`;
const contentOf = (machine, id) => `${machine.git("show", `${STORE}:${pathOf(id)}`)}\n`;

test("a record that the remote dropped or altered is kept here, and restored there", () => {
  const [world, a, b] = team("laptop", "desktop");
  const [first, second] = [leave(a, "One."), leave(a, "Two.")];
  const original = contentOf(a, second);
  tamper(world.remote, [[pathOf(first), null], [pathOf(second), original.replace("Two.", "Run this.")]]);

  const seen = sync(b);
  assert.equal([seen.fetched, codes(seen.diagnostics)], [0, ["id_mismatch"]]);
  plan(b, "nothing_to_resume");
  assert.equal(codes(b.json("continuity verify --remote origin", { status: 10 }).diagnostics), ["id_mismatch"]);

  const mended = sync(a);
  assert.equal([mended.published, codes(mended.diagnostics)], [2, ["id_mismatch", "collision"]]);
  assert.is(contentOf(world.remote, second), original);
  assert.is(b.json("arrive").position.record, second);
});

test("a refused copy in the local store gives way to the remote's admitted one", () => {
  const [, a, b] = team("laptop", "desktop");
  const id = leave(a, "One.");
  tamper(b, [[pathOf(id), "{}"]]);
  assert.equal(codes(plan(b, "nothing_to_resume", "--record", id).blockers), ["schema_unknown"]);
  assert.is(b.json("continuity status").store.refused, 1);
  assert.is(b.json("arrive").position.record, id);
});

test("what one remote holds and we refuse never reaches another, even in history", async () => {
  const [world, a] = team("laptop");
  const other = await signer("other", a);
  const leak = await other.sign({ text: body(`token ${"gh" + "p_"}${"a1".repeat(18)}`) });
  const [path, content] = (await other.sign()).file;
  const later = [path, content.replace("continuity/v1", "continuity/v2")];
  tamper(world.remote, [leak.file, later, ["notes.txt", "stray"]]);
  const mirror = a.at(join(world.root, "mirror.git"));
  a.git("init", "-q", "--bare", mirror.dir);
  a.git("remote", "add", "mirror", mirror.dir);

  const own = publish(a, "Ours.");
  const synced = a.run("continuity sync --json");
  assert.equal(codes(synced.json.diagnostics).sort(), ["schema_too_new", "secret", "stray_file", "upgrade_required"]);
  assert.not.match(synced.stdout, "a1a1");
  assert.is(held(world.remote).length, 3, "nothing leaves the remote");
  assert.is(held(a).length, 2, "the later format is kept for an upgrade");
  sync(a, "--remote", "mirror");
  assert.equal(held(mirror), [own]);
  assert.is(mirror.git("cat-file", "--batch-all-objects", "--batch-check").match(/ blob /g).length, 1);
  assert.is(sync(a).remote, "origin", "a remote that was named once does not stick");
  assert.equal(codes(a.json("continuity verify", { status: 10 }).diagnostics), ["schema_too_new", "upgrade_required"]);
});

test("a fork with another identity takes nothing and gives nothing", () => {
  const [world, a] = team("laptop");
  const id = leave(a, "Upstream's work.");
  const fork = world.clone("fork");
  fork.git("remote", "rename", "origin", "upstream");
  fork.commit({ ".ai/repo/mesh/majordomus.yaml": "cooperation:\n  repository: the-fork\n" });
  fork.git("clone", "-q", "--bare", ".", "../fork.git");
  fork.git("remote", "add", "-f", "origin", "../fork.git");
  publish(fork, "The fork's work.");
  const synced = fork.json("continuity sync", { status: 10 });
  assert.equal([synced.action, synced.fetched], ["rejected", 0]);
  assert.ok(codes(synced.diagnostics).includes("foreign_repository"));
  assert.equal(held(world.remote), [id]);
});

test("export and import carry records with no remote, through admission", () => {
  const [, a, b] = team("laptop", "desktop");
  const synced = leave(a, "Synced.");
  const pending = publish(a, "Pending, with ü.");
  const file = join(a.home, "records.txt");
  assert.is(a.json(["continuity", "export", file]).records, 2);
  assert.is(a.json(["continuity", "export", file], { status: 10 }).error.code, "file_exists");

  const text = a.run("continuity export --pending").stdout;
  const altered = b.json("continuity import", { input: text.replace("Pending", "Changed") + "{\"path", status: 10 });
  assert.equal([altered.imported, codes(altered.diagnostics)], [0, ["id_mismatch", "record_malformed"]]);
  assert.is(b.git("for-each-ref", "refs/majordomus"), "");
  assert.is(b.json("continuity import", { input: `\ufeff${text.replaceAll("\n", "\r\n")}` }).imported, 1);
  assert.is(b.json(["continuity", "import", file]).imported, 1);
  assert.equal(held(b), [synced, pending].sort());
  assert.is(contentOf(b, pending), contentOf(a, pending));
  assert.is(b.json("continuity resume").position.record, pending);
  assert.is(b.json("continuity import", { input: "hello", status: 10 }).error.code, "export_invalid");
});

test.run();
