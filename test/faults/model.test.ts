// Random days of three devices and two remotes, held against a model in which a store is a set and a sync is a union.
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertSound, idsAt, publish, STORE } from "../support/plain-git.ts";
import { fc, holds } from "../support/property.ts";
import { World } from "../support/world.ts";

const sorted = (ids) => [...ids].sort();

const STEPS = {
  publish(device) {
    const { id, parent } = publish(device.machine);
    assert.is(parent, device.position);
    device.ids.add(device.position = id);
  },
  sync(device, remote) {
    const { fetched, published } = device.machine.json(`continuity sync --remote ${remote.name}`);
    const union = new Set([...device.ids, ...remote.ids]);
    assert.equal([fetched, published], [union.size - device.ids.size, union.size - remote.ids.size]);
    [device.ids, remote.ids] = [union, new Set(union)];
  },
  resume(device, _, pick) {
    if (device.ids.size === 0) return;
    // In the order that they came, since ids differ from run to run.
    const id = [...device.ids].at(-1 - pick % device.ids.size);
    assert.is(device.machine.json(`continuity resume --record ${id}`).position.record, device.position = id);
  },
  offline({ machine }) {
    assert.is(machine.json("continuity sync --remote gone", { status: 10 }).action, "unreachable");
  },
  /** The one way in which a store shrinks is not ours: someone deletes the remote's. */
  wipe(_, remote) {
    remote.machine.git("update-ref", "-d", STORE);
    remote.ids.clear();
  },
  /** A power cut leaves the store's ref, or its commit, empty. The next sync has to bring back all that was there. */
  blank(device, remote, pick) {
    const { machine } = device;
    const tip = machine.git("for-each-ref", "--format=%(objectname)", STORE);
    const object = `.git/objects/${tip.slice(0, 2)}/${tip.slice(2)}`;
    if (!tip) return;
    if (pick % 2 && existsSync(machine.path(object))) machine.exec(["sh", "-c", `rm -f ${object}; : > ${object}`]);
    else machine.write(`.git/${STORE}`, "");
    assert.is(machine.json("doctor", { status: 10 }).healthy, false);
    STEPS.sync(device, remote);
  },
  /** Reading from a remote that is not the clone's own sends it nothing, and neither is it used afterwards. */
  read(device, remote) {
    const { sync, position } = device.machine.run(`arrive --json --remote ${remote.name}`).json;
    assert.equal([sync.published, device.machine.json("continuity status").store.remote], [0, "origin"]);
    device.ids = new Set([...device.ids, ...remote.ids]);
    device.position = position?.record ?? device.position;
  },
  /** A tag with the name of one of our refs changes nothing. */
  tag: ({ machine }, _, pick) => machine.git("tag", "-f", [STORE, "refs/remotes/origin/HEAD"][pick % 2]),
  collect: ({ machine }) => machine.git("gc", "-q", "--prune=now"),
};

const KINDS = [...Object.keys(STEPS), "publish", "publish", "sync", "sync", "sync", "resume"];
const step = fc.tuple(fc.constantFrom(...KINDS), fc.nat(2), fc.nat(1), fc.nat(3));

test("stores only grow, and converge", () =>
  holds(
    fc.property(fc.noShrink(fc.noBias(fc.array(step, { minLength: 30, maxLength: 30 }))), (steps) => {
      const world = new World();
      const remotes = ["east", "west"].map((name) => ({ name, machine: world.clone(name, "--bare"), ids: new Set() }));
      const devices = ["a", "b", "c"].map((name) => ({ machine: world.clone(name), ids: new Set() }));
      for (const { machine } of devices) {
        for (const remote of remotes) machine.git("remote", "add", remote.name, remote.machine.dir);
        machine.git("remote", "add", "gone", `${world.root}/gone`);
      }
      const stores = [...devices, ...remotes];
      for (const [kind, device, remote, pick] of steps) {
        STEPS[kind](devices[device], remotes[remote], pick);
        for (const { machine, ids } of stores) assert.equal(idsAt(machine), sorted(ids));
      }
      const acknowledged = sorted(new Set(devices.flatMap(({ ids }) => [...ids])));
      // One round fills the first remote, the next gives all to each device, and the last passes it on.
      for (const remote of [remotes[0], ...remotes]) for (const device of devices) STEPS.sync(device, remote);
      for (const { machine } of stores) {
        assert.equal(idsAt(machine), acknowledged);
        assertSound(machine);
      }
      const { records, diagnostics } = remotes[1].machine.json("continuity verify --allow-empty");
      assert.equal(
        [records, diagnostics.filter(({ code }) => code !== "continuity.diverged")],
        [acknowledged.length, []],
      );
    }),
    3,
  ));

test.run();
