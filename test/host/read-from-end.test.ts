import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { blocksFromEnd } from "../../src/host/files.ts";
import { fc, holds } from "../support/property.ts";
import { temporaryFolder } from "../support/world.ts";

const path = join(temporaryFolder(), "lines");
const lengths = fc.array(fc.constantFrom(0, 1, 200, 65_535, 131_070, 131_071, 131_072, 300_000), { maxLength: 8 });

test("a file read from its end gives every line whole, whatever their lengths", () => {
  const property = fc.property(lengths, (sizes) => {
    const lines = sizes.map((size, at) => `${at}`.repeat(size));
    writeFileSync(path, lines.join("\n"));
    const read = Array.from(blocksFromEnd(path), (block) => block.toString().split("\n")).reverse().flat();
    assert.ok(read.filter(Boolean).join() === lines.filter(Boolean).join());
  });
  holds(property, 60);
});

test("a file that is not there has no blocks", () => {
  assert.equal([...blocksFromEnd(`${path}-absent`)], []);
});

test.run();
