// Automatic code sends an unchanged file once, in a part that later payloads name again.
import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { partsToReuse, planParts } from "../../src/core/carry/parts.ts";
import { automaticMachines, objectBytes, refused, save, take, workOf } from "../support/code.ts";
import { assertUnseen, pairUp } from "../support/private.ts";

const KIB = 1024;
const MIB = 1024 * KIB;
const workRef = ({ record }) => `refs/majordomus/work/${record.id}`;
const partsOf = (machine, published) => machine.git("rev-parse", `${workRef(published)}^@`).split("\n").filter(Boolean);

/** From now on the repository keeps each pack as it arrives, so that its size shows what was sent twice. */
const keepPacks = (machine) => machine.git("config", "transfer.unpackLimit", "1");

for (const format of ["sha1", "sha256"]) {
  test(`a large file crosses the network once each way, whichever machine saves (${format})`, () => {
    const { world, laptop, desktop } = automaticMachines({}, `--object-format=${format}`);
    for (const machine of [world.remote, laptop, desktop]) keepPacks(machine);
    laptop.write("zqname.bin", randomBytes(2 * MIB));
    const parts = partsOf(laptop, save(laptop));
    assert.is(parts.length, 1);
    for (const [at, [from, to]] of [[laptop, desktop], [desktop, laptop], [laptop, desktop]].entries()) {
      for (const step of [1, 2]) {
        from.write("a.txt", `zqedit ${at} ${step}`);
        assert.equal(partsOf(from, save(from)), parts);
      }
      take(to);
      assert.equal(workOf(to), workOf(from));
    }
    // A clone has the part, and the file in clear.
    assert.equal([world.remote, laptop, desktop].map((one) => Math.round(objectBytes(one) / (2 * MIB))), [1, 2, 2]);
    assertUnseen(world.remote, "zqname", "zqedit");
  });
}

test("small files share a part once they have stayed the same, until one is left out or the readers change", () => {
  const { world, laptop, desktop } = automaticMachines();
  const names = ["one", "two", "thr%ée 3", "four"];
  for (const name of names) laptop.write(name, randomBytes(20 * KIB));
  assert.equal(partsOf(laptop, save(laptop)), []);
  laptop.write("a.txt", "edit");
  const first = partsOf(laptop, save(laptop));
  assert.is(first.length, 1);
  laptop.write(names[2], "changed");
  assert.equal(partsOf(laptop, save(laptop)), first);

  // The machine that took it knows whose old version the part holds.
  take(desktop);
  desktop.write("b.txt", "edit");
  assert.equal(partsOf(desktop, save(desktop)), first);
  assert.not(partsOf(desktop, save(desktop, `--exclude=${names[2]}`)).includes(first[0]));
  const second = partsOf(desktop, save(desktop));
  assert.is(second.length, 1);

  const tablet = world.clone("tablet");
  pairUp(desktop, tablet);
  assert.not(partsOf(desktop, save(desktop, "--accept-readers")).includes(second[0]));
  take(tablet);
  assert.is(tablet.read("one"), laptop.read("one"));
});

test("a small edit to a large tracked file goes as a change, in no part", () => {
  const text = randomBytes(MIB).toString("hex").replace(/.{8}/g, "$&\n");
  const { laptop } = automaticMachines({ "list.txt": text });
  laptop.write("list.txt", `${text}more\n`);
  save(laptop);
  laptop.write("a.txt", "edit");
  assert.equal(partsOf(laptop, save(laptop)), []);
});

test("the signature covers the parts", () => {
  const { world, laptop, desktop } = automaticMachines();
  for (const name of ["one", "two"]) laptop.write(name, randomBytes(MIB));
  const published = save(laptop);
  const [ref, [one, two]] = [workRef(published), partsOf(laptop, published)];
  const tree = world.remote.git("rev-parse", `${ref}^{tree}`);
  for (const parents of [[one], [two, one], [one, "main"]]) {
    const forged = world.remote.git("commit-tree", "-m", "Carried code", ...parents.flatMap((id) => ["-p", id]), tree);
    world.remote.git("update-ref", ref, forged);
    refused(desktop, "altered");
  }
  assert.is(desktop.tryGit("cat-file", "-e", laptop.git("hash-object", "one")).status, 1, "nothing was opened");
});

test("parts go through an export, reach a partial clone, and are opened again when the cache is gone", () => {
  const { world, laptop, desktop } = automaticMachines();
  world.remote.git("config", "uploadpack.allowFilter", "true");
  const tablet = world.clone("tablet", "--filter=blob:none");
  pairUp(laptop, tablet);
  laptop.commit({ "committed.bin": randomBytes(MIB) });
  laptop.write("large.bin", randomBytes(MIB));
  const published = save(laptop, "--accept-readers");
  desktop.json("continuity import", { input: laptop.json("continuity export").content });
  assert.is(desktop.git("rev-parse", workRef(published)), laptop.git("rev-parse", workRef(published)));
  for (const machine of [desktop, tablet]) {
    take(machine);
    assert.equal(workOf(machine), workOf(laptop));
  }

  rmSync(laptop.path(".git/majordomus/cache"), { recursive: true });
  desktop.write("large.bin", "replaced");
  save(desktop);
  const [backup] = take(laptop).code.backups;
  assert.is(laptop.git("rev-parse", `${backup}:large.bin`), tablet.git("hash-object", "large.bin"));
  laptop.git("fsck", "--no-dangling");
});

const version = (oid, kibibytes) => ({ oid, path: oid, bytes: kibibytes * KIB });

test("a part is given up when less than half of it is needed, or too much that is not would go along", () => {
  const [a, b, c, huge, other] = [["a", 30], ["b", 20], ["c", 20], ["huge", 9000], ["other", 5000]].map((one) =>
    version(...one)
  );
  const isReused = (versions, needed) => partsToReuse([{ versions }], needed, () => false).length === 1;
  assert.equal([[a, b], [a], []].map((needed) => isReused([a, b, c], needed)), [true, false, false]);
  assert.not(isReused([huge, other], [huge]));
});

test("however files are added, each is in one part, of at most eight that are shared", () => {
  let parts = [];
  const versions = [];
  for (let step = 0; step < 40; step++) {
    versions.push(version(`file ${step}`, 300));
    const { kept, added } = planParts(partsToReuse(parts, versions, () => false), versions, new Set(), 300 * KIB);
    parts = [...kept, ...added];
    assert.ok(parts.length <= 8);
    assert.equal(
      parts.flatMap((part) => part.versions.map(({ oid }) => oid)).sort(),
      versions.map(({ oid }) => oid).sort(),
    );
  }
});

test.run();
