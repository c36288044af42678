import { test } from "uvu";
import * as assert from "uvu/assert";
import { RemoteNews } from "../../src/features/autosave/remote-news.ts";
import { invocationOf } from "../../src/host/invocation.ts";
import { withWorkspace } from "../../src/workspace/open.ts";
import { handsOffMachines, save } from "../support/saves.ts";

test("an idle checkout has a round for a change on the remote, for no answer, and every ten minutes", async () => {
  const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
  const news = new RemoteNews();
  const invocation = invocationOf({ directory: desktop.dir, variables: desktop.env });
  const at = (minute) => withWorkspace(invocation, (workspace) => news.isThereAny(workspace, minute * 60_000));
  assert.equal([await at(0), await at(1)], [true, false]);
  save(laptop, { "a.txt": "one\n" });
  assert.equal([await at(2), await at(3), await at(11), await at(12)], [true, false, false, true]);
  desktop.git("remote", "set-url", "origin", desktop.path("gone"));
  assert.equal([await at(13), await at(14)], [true, true]);
});

test.run();
