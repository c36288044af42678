import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, hook, inside, lacks } from "../support/episodes.ts";
import { body, World } from "../support/world.ts";

test("the briefing and the banner follow work to another machine and back", () => {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  hook(laptop, "start", "a");
  laptop.json("checkpoint", inside("a", "Step one is half done."));
  laptop.json("leave", inside("a", body("Begun.", "Do step one.")));
  lacks(briefed(laptop, "a"), "unpublished");

  desktop.json("continuity sync");
  holds(desktop.run("preflight").stdout, "1 handover waiting");
  holds(briefed(desktop, "b"), "is waiting.", "arrive --record");
  holds(desktop.json("arrive").briefing, "resumed from device", "> Do step one.", "> Begun.");
  assert.is(desktop.run("preflight").stdout, "");
  desktop.json("leave", { input: body("Step one is done.", "Do step two.") });

  laptop.json("continuity sync");
  const overtaken = briefed(laptop, "a");
  holds(overtaken, "gone on elsewhere");
  lacks(overtaken, "Do step one.", "half done");
  laptop.json("arrive");
  const resumed = briefed(laptop, "a");
  holds(resumed, "> Do step two.");
  lacks(resumed, "Do step one.", "half done", "gone on");
});

test("a task that was completed elsewhere is not briefed as work to do", () => {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  laptop.json("start Importer");
  laptop.json("leave", { input: body("Begun.", "Do step one.") });
  desktop.json("arrive");
  desktop.json("start Importer");
  desktop.json("finish --outcome completed");
  desktop.json("leave", { input: body("All done.", "Nothing is left.") });

  laptop.json("continuity sync");
  const briefing = briefed(laptop, "a");
  holds(briefing, "is done. It was ended on device");
  lacks(briefing + laptop.run("handover --resolve").stdout, "Do step one.");
  laptop.json("handover", { input: body("New work.", "Start the exporter.") });
  holds(briefed(laptop, "a"), "> Start the exporter.");
});

test.run();
