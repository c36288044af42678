import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { overHttp } from "../support/http-remote.ts";
import { answer, assertSound, freshBody, idsAt, publish, writeScript } from "../support/plain-git.ts";
import { World } from "../support/world.ts";

const password = randomUUID().slice(0, 13);

function served(name, work) {
  test(name, () => {
    const world = new World();
    return overHttp(world, (remote) => {
      const clone = (name, login) => {
        const machine = world.clone(name);
        machine.git("remote", "set-url", "origin", remote.url(login));
        return machine;
      };
      return work({ world, remote, clone });
    });
  });
}

served("work goes there and back over smart HTTP", async ({ world, clone }) => {
  const [laptop, desktop] = [clone("laptop"), clone("desktop")];
  const { record } = (await answer(laptop, "leave", { input: freshBody() })).publish;
  assert.is((await answer(desktop, "arrive")).plan.record.id, record.id);
  await answer(desktop, "leave", { input: freshBody() });
  assert.is((await answer(laptop, "continuity verify --remote origin")).records, 2);
  assertSound(world.remote, desktop);
});

served("a password comes from the URL, a helper or GIT_ASKPASS", async ({ world, remote, clone }) => {
  remote.login = `dev:${password}`;
  await answer(clone("url", remote.login), "leave", { input: freshBody() });
  const helped = clone("helper");
  helped.git("config", "credential.helper", "!f() { echo username=dev; echo password=$GIT_PASSWORD; }; f");
  await answer(helped, "leave", { input: freshBody(), env: { GIT_PASSWORD: password } });
  const GIT_ASKPASS = writeScript(
    join(world.root, "ask"),
    `case $1 in Username*) echo dev;; *) echo ${password};; esac`,
  );
  await answer(clone("asking", "dev"), "leave", { input: freshBody(), env: { GIT_ASKPASS } });
  assert.is(idsAt(world.remote).length, 3);
});

served("with no password and no terminal, nothing asks for one", async ({ world, remote, clone }) => {
  remote.login = `dev:${password}`;
  const laptop = clone("laptop");
  const SSH_ASKPASS = writeScript(join(world.root, "dialog"), `touch ${world.root}/asked`);
  const { action, detail } = await answer(laptop, "continuity sync", { status: 10, env: { SSH_ASKPASS } });
  assert.equal([action, existsSync(join(world.root, "asked"))], ["unreachable", false]);
  assert.match(detail, /terminal prompts disabled/);
});

served("a URL's credentials reach no message and no file of ours", async ({ remote, clone }) => {
  const laptop = clone("laptop");
  publish(laptop);
  const assertUnsaid = async (args, status, env = {}) => {
    const result = await laptop.start(args, { env: { MAJORDOMUS_DEBUG: "1", GIT_TRACE: "1", ...env } });
    assert.is(result.status, status, result.stdout + result.stderr);
    assert.not.match(result.stdout + result.stderr, password);
    assert.is(laptop.exec(["grep", "-rl", password, ".ai", ".git/majordomus"]).stdout, "");
    return result.stdout;
  };
  remote.login = "dev:another";
  for (const url of [remote.url(`dev:${password}`), remote.url(password), `${remote.url()}?key=${password}`]) {
    laptop.git("remote", "set-url", "origin", url);
    await assertUnsaid("continuity sync", 10);
  }
  await assertUnsaid("continuity verify --remote origin", 10);
  await assertUnsaid(`continuity sync --remote ${remote.url(`dev:${password}`)}`, 12);

  // Git hands a pre-push hook the URL whole.
  remote.login = `dev:${password}`;
  laptop.git("remote", "set-url", "origin", remote.url(remote.login));
  writeScript(laptop.path(".git/hooks/pre-push"), `echo "not to $2"; echo "nor \${2#*//}"; exit 1`);
  assert.match(await assertUnsaid("continuity sync", 10), `not to ${remote.url()}`);
});

test.run();
