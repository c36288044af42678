import { test } from "uvu";
import * as assert from "uvu/assert";
import { leave, team } from "../support/journey.ts";
import { holdCompletions } from "../support/shells.ts";
import { onTerminal, putOnPath } from "../support/terminal.ts";

const QUESTION = /Resume which\? Type 1 to 2, or Enter for none: $/;

const [, laptop, tablet, desktop] = team("laptop", "tablet", "desktop");
const records = { laptop: leave(laptop, "From the laptop."), tablet: leave(tablet, "From the tablet.") };
putOnPath(desktop);
const position = () => desktop.json("continuity status").position?.record;

test("with two lines waiting and no terminal, arrive asks nothing and gives the commands", () => {
  const { status, stdout, stderr } = desktop.run("arrive", { input: "1\n" });
  assert.equal([status, stderr, position()], [10, "", undefined]);
  for (const id of Object.values(records)) assert.match(stdout, `--record ${id.slice(0, 12)}`);
});

for (const [name, keys] of Object.entries({ Enter: "\r", "Control-D": "\x04", "Control-C": "\x03" })) {
  test(`${name} at the question resumes nothing`, async () => {
    const { status, text } = await onTerminal(desktop, "majordomus arrive", [[QUESTION, keys]]);
    assert.equal([status, position()], [10, undefined], text);
  });
}

test("arrive asks again after an answer that is no choice, and resumes the record that is picked", async () => {
  const steps = [[QUESTION, "7\r"], [QUESTION, "both\r"], [QUESTION, "2\r"]];
  const { status, text } = await onTerminal(desktop, "majordomus arrive", steps);
  const [, device] = /^ +2 .*\b(laptop|tablet)\b/m.exec(text);
  assert.equal([status, position()], [0, records[device]]);
  assert.match(text, `> From the ${device}.`);
});

test("Tab completes in bash", () =>
  holdCompletions("bash --noprofile --rcfile ~/.bashrc -i", {
    ".bashrc": `PS1='ready> '\neval "$(majordomus completions bash)"\n`,
  }));

test.run();
