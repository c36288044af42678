// The standard age tool reads a private record, by the commands that the manual gives.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds } from "../support/episodes.ts";
import { devices } from "../support/private.ts";
import { ROOT } from "../support/shared.ts";
import { body } from "../support/world.ts";

test("age decrypts a private record with a reader's key, and with no other", () => {
  const [, laptop, desktop, outsider] = devices(2, "laptop", "desktop", "outsider");
  const { id } = laptop.json("leave --private --issue 412", { input: body("Hidden words.") }).publish.record;
  const [, commands] = /```sh\n(majordomus continuity device --age-key[^`]*)```/.exec(
    readFileSync(join(ROOT, "docs/reference/format.md"), "utf8"),
  );
  const read = (machine) => {
    machine.json("sync");
    const script = `majordomus() { ${machine.command.map((word) => `'${word}'`).join(" ")} "$@"; }\n${commands}`;
    return machine.exec(["sh", "-c", script], { env: { ID: id } });
  };
  holds(read(desktop).stdout, `"issue":"412"`, "\n\n# Objective\n", "Hidden words.");
  const refused = read(outsider);
  assert.is.not(refused.status, 0);
  holds(refused.stderr, "no identity matched");
});

test.run();
