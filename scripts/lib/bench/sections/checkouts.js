// The start and end hooks in big checkouts, against a plain one and against git's own `status` there.
import { Buffer } from "node:buffer";
import { randomFillSync } from "node:crypto";
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import * as assert from "uvu/assert";
import { hook } from "../../../../test/support/episodes.ts";
import { body, World } from "../../../../test/support/world.ts";
import { pathOf, worldWithFiles } from "../fixtures.js";
import { duration, paired, table, times } from "../timing.js";

const GNU_TIME = "/usr/bin/time";
const MEGABYTE = 1_000_000;

function withLargeFile() {
  const dev = new World().clone("large");
  const block = Buffer.alloc(MEGABYTE);
  for (let at = 0; at < 500; at++) appendFileSync(dev.path("data.bin"), randomFillSync(block));
  dev.git("-c", "core.bigFileThreshold=1m", "-c", "pack.compression=0", "add", "data.bin");
  dev.commit();
  return dev;
}

/** An edit that leaves the size as it was, so that git has to read all of the file to see it. */
function editInPlace(dev) {
  const file = openSync(dev.path("data.bin"), "r+");
  writeSync(file, randomFillSync(Buffer.alloc(16)));
  closeSync(file);
}

function withUntracked() {
  const dev = new World().clone("untracked");
  for (let at = 0; at < 20_000; at++) dev.write(pathOf(at), "1\n");
  return dev;
}

function withCrlfEdits() {
  const dev = worldWithFiles(50_000, () => "one\ntwo\n").clone("crlf", "-c", "core.autocrlf=true");
  // A fresh clone's files are as new as its index, and git would read each of them at every `status`.
  dev.exec(["sleep", "1"]);
  dev.git("status");
  for (let at = 0; at < 5000; at++) dev.write(pathOf(at), "one\r\ntwo\r\nthree\r\n");
  return dev;
}

/** Gives the contenders for one checkout, and what their runs leave to report. `touch` comes before each hook. */
function hooksIn(name, dev, touch = () => {}) {
  dev.json("handover", { input: body() });
  const peaks = join(dev.home, "peaks");
  if (existsSync(GNU_TIME)) dev.command = [GNU_TIME, "-ao", peaks, "-f", "%M", ...dev.command];
  let [round, noteBytes] = [0, 0];
  const contenders = {
    [`${name} start`]: {
      before: () => touch(dev),
      run: () => assert.match(hook(dev, "start", `s${++round}`).context, "Write its tests."),
    },
    [`${name} end`]: {
      before: () => [touch(dev), dev.write("notes.txt", `${round}`)],
      run: () => noteBytes = statSync(dev.path(hook(dev, "end", `s${round}`).handover)).size,
    },
    [`${name} git`]: () => dev.git("--no-optional-locks", "status", "--porcelain", "--untracked-files=all"),
  };
  const peak = () => {
    if (!existsSync(peaks)) return "-";
    return `${Math.round(Math.max(...readFileSync(peaks, "utf8").split("\n").map(Number)) * 1024 / MEGABYTE)} MB`;
  };
  return { name, contenders, rest: () => [peak(), `${Math.ceil(noteBytes / 1024)} KiB`] };
}

export default async function({ runs }) {
  const untouched = withLargeFile();
  editInPlace(untouched);
  const checkouts = [
    hooksIn("Plain", new World().clone("plain")),
    hooksIn("An edited file of 500 MB", untouched),
    hooksIn("The same, edited again before each hook", withLargeFile(), editInPlace),
    hooksIn("20,000 untracked files", withUntracked()),
    hooksIn("5,000 edited of 50,000, `core.autocrlf`", withCrlfEdits()),
  ];
  const { ms, ratio } = await paired(runs, Object.assign({}, ...checkouts.map(({ contenders }) => contenders)));
  const cell = (name, event) =>
    `${duration(ms(`${name} ${event}`))}, ${times(ratio(`${name} ${event}`, `Plain ${event}`))}`;
  return table(
    ["Checkout", "Start hook", "End hook", "`git status`", "Peak memory", "Note"],
    ...checkouts.map((
      { name, rest },
    ) => [name, cell(name, "start"), cell(name, "end"), duration(ms(`${name} git`)), ...rest()]),
  );
}
