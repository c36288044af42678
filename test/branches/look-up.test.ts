// `status`, `search` and the decisions of the whole project.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, lacks } from "../support/episodes.ts";
import { leave, signer, tamper, team } from "../support/journey.ts";
import { body } from "../support/world.ts";

const [world, laptop, desktop] = team("laptop", "desktop");

test("status leads from a handover on one machine to its Next Action on another", () => {
  const next = (machine) => machine.json("status").next;
  laptop.json("decision add Cents --why Floats-drift");
  laptop.json("question add Are-refunds-rounded?");
  laptop.json("handover", { input: body() });
  holds(laptop.run("status").stdout, "> Write its tests.", "Not sent yet:\n  The latest handover.", "majordomus leave");
  laptop.json("continuity publish --issue 412");
  assert.equal(next(laptop), ["majordomus sync"]);
  laptop.json("sync");
  holds(desktop.run("sync").stdout, "Work from laptop is waiting");
  assert.match(next(desktop).join(), /^majordomus arrive --record \w{12}$/);
  desktop.json("arrive");
  const { handover, waiting_total } = desktop.json("status");
  assert.equal([handover.next_action, handover.device, waiting_total], ["Write its tests.", "laptop", 0]);
  assert.equal(desktop.json("log"), desktop.json("continuity log"));
});

test("decisions and search cover every branch and machine once, and no untrusted signer", async () => {
  leave(desktop, "The same decision travels again.");
  desktop.git("switch", "-q", "-c", "exports");
  desktop.json("decision add Streams --why Files-are-large");
  const record = leave(desktop, "Quoting of commas is half done.");
  const stranger = await signer("stranger", laptop);
  const decisions = [{ title: "Poison", text: "Why: commas\n" }];
  tamper(world.remote, [(await stranger.sign({ text: body("Poison quoting commas."), decisions })).file]);
  laptop.json("sync");
  laptop.json("decision add Unsent --why Local");

  const listed = laptop.json("decision list --all").decisions.map((
    { title, why, branch, device },
  ) => [title, why, branch, device]);
  assert.equal(listed, [
    ["Cents", "Floats-drift", "main", "laptop"],
    ["Streams", "Files-are-large", "exports", "desktop"],
    ["Unsent", "Local", "main", undefined],
  ]);
  const found = (words) => laptop.json(`search ${words}`).matches;
  assert.equal(found("COMMAS quoting").map((match) => [match.kind, match.record]), [["handover", record]]);
  assert.equal(found("refunds").map(({ kind }) => kind), ["question"]);
  assert.equal(found("drift 412 laptop").map(({ kind }) => kind), ["decision"]);
  assert.equal(found(record.slice(0, 8)).map(({ branch }) => branch), ["exports", "exports"]);
  lacks(laptop.run("search poison").stdout, "Poison");
  holds(laptop.run("search --untrusted poison commas").stdout, "UNTRUSTED", "Poison");
});

test.run();
