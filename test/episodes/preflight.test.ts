import { chmodSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, offer, writeContinuity } from "../support/episodes.ts";
import { COMMAND, World } from "../support/world.ts";

const world = new World();
const dev = world.clone("dev");
dev.write("src/deep/a.txt", "1");

test("the banner names the waiting offers from any subfolder, with no git to run", () => {
  writeContinuity(dev, { offers: [offer({ task: "Round VAT" })] });
  const { status, stdout } = dev.run("preflight", { cwd: dev.path("src/deep"), env: { PATH: dev.home } });
  assert.is(status, 0);
  holds(
    stdout,
    "session.continuity",
    "1 handover waiting",
    `"desktop"`,
    `"Round VAT"`,
    "30 min ago",
    "majordomus arrive",
  );
});

test("it is silent with nothing waiting, outside a checkout, and for another checkout's file", () => {
  for (const state of [{}, { offers: [offer()], worktree: world.root }, { offers: [offer()], worktree: undefined }]) {
    writeContinuity(dev, state);
    assert.equal(dev.json("preflight"), { check: "session.continuity", offers: [], total: 0 });
  }
  const { status, stdout, stderr } = dev.run("preflight", { cwd: dev.home });
  assert.equal([status, stdout, stderr], [0, "", ""]);
});

test("it takes the common flags, and refuses others, as any command does", () => {
  writeContinuity(dev, { offers: [offer()] });
  assert.is(dev.json(["preflight", "--repo", dev.dir], { cwd: dev.home }).offers.length, 1);
  assert.match(dev.json("preflight --shel bash", { status: 2 }).error.message, "Did you mean --shell?");
  holds(dev.run("preflight --shell tcsh").stderr, "bash, zsh, fish");
  holds(dev.run("preflight --help").stdout, "--shell");
});

const PROMPTS = { bash: `eval "$PROMPT_COMMAND"`, zsh: "$precmd_functions", fish: "emit fish_prompt" };

for (const [shell, prompt] of Object.entries(PROMPTS)) {
  const isInstalled = dev.exec([shell, "-c", "true"]).status === 0;
  (isInstalled ? test : test.skip)(`the ${shell} snippet shows the banner once each time a checkout is entered`, () => {
    writeContinuity(dev, { offers: [offer()] });
    const bin = world.machine(`bin-${shell}`);
    bin.write("majordomus", `#!/bin/sh\nexec ${COMMAND.map((word) => `'${word}'`).join(" ")} "$@"\n`);
    chmodSync(bin.path("majordomus"), 0o755);
    const load = shell === "fish"
      ? "majordomus preflight --shell fish | source"
      : `eval "$(majordomus preflight --shell ${shell})"`;
    const walk = [dev.home, dev.path("src"), dev.dir, dev.home, dev.dir].map((to) =>
      `cd '${to}'; echo moved; ${prompt}`
    );
    const env = { PATH: `${bin.dir}:${dev.env.PATH}` };
    const { stdout, stderr } = dev.exec([shell, "-c", [load, load, ...walk].join("\n")], { cwd: dev.home, env });
    assert.equal(
      stdout.split("moved").slice(1).map((said) => said.split("desktop").length - 1),
      [0, 1, 0, 0, 1],
      stderr,
    );
  });
}

test.run();
