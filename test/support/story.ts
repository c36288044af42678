// A few days of work, made by the real commands.
import { devices } from "./private.ts";
import { World } from "./world.ts";

const HOUR = 3_600_000;

const hoursAgo = (hours) => new Date(Date.now() - hours * HOUR);

/** Three devices on one trust list: one line that diverges, and one that does not. */
export function forkedStory() {
  const world = new World();
  const [laptop, desktop, sandbox] = ["laptop", "desktop", "sandbox"].map((label) => {
    const machine = world.clone(label);
    const { public_key } = machine.json(`continuity device --label ${label}`);
    return Object.assign(machine, { public_key });
  });
  for (const { public_key } of [laptop, desktop, sandbox]) laptop.json(`continuity trust add ${public_key}`);
  laptop.json(`continuity trust add ${desktop.public_key} --mine`);
  laptop.commit({}, "Trust three devices");
  laptop.git("push", "-q");
  for (const machine of [desktop, sandbox]) machine.git("pull", "-q");

  let objective;
  const begin = (machine, branch, title, aim) => {
    objective = aim;
    machine.git("switch", "-q", "-c", branch, "origin/main");
    machine.git("push", "-q", "-u", "origin", branch);
    machine.json(["start", title]);
  };
  const leave = (machine, hours, state, next, ...flags) =>
    machine.json(["leave", "--objective", objective, `--state=${state}`, "--next", next, ...flags], {
      now: hoursAgo(hours),
    }).publish.record.id;
  const arrive = (machine, hours, branch, record) => {
    machine.git("fetch", "-q");
    machine.git("switch", "-q", branch);
    machine.json(["arrive", "--record", record], { now: hoursAgo(hours) });
  };

  begin(sandbox, "webhook-retries", "Retry failed webhooks", "Deliver each webhook at least once.");
  const queued = leave(sandbox, 75, "Failures go to a retry queue.", "Add jitter to the backoff.", "--close");
  arrive(desktop, 73, "webhook-retries", queued);
  leave(desktop, 71, "The backoff has jitter.", "Alert when an endpoint has failed for an hour.");

  begin(
    laptop,
    "invoice-import",
    "Import invoices from CSV",
    "Import a month of invoices with totals that match the bank's.",
  );
  const parsed = leave(laptop, 27, "The parser reads both bank formats.", "Match rows to customers by IBAN.");
  arrive(desktop, 25, "invoice-import", parsed);
  desktop.json(["decision", "add", "Keep amounts in integer cents", "--why", "Floats lost a cent on 3 of 900 rows."]);
  const matched = leave(desktop, 22, "Rows are matched to customers.", "Find why March is off by four cents.");
  arrive(laptop, 7, "invoice-import", matched);
  const fork = leave(laptop, 5, "Credit notes round the wrong way.", "Choose one rounding rule for credit notes.");
  arrive(desktop, 4, "invoice-import", fork);
  const ours = leave(laptop, 2.5, "Rounding per invoice fixes March.", "Check April and May against the statements.");
  const theirs = leave(
    desktop,
    0.4,
    "- Each line now rounds half to even in `roundLine`, and March matches.\n- Two refund fixtures still expect the old totals.",
    "Update the refund fixtures, then import April.",
  );
  laptop.json("continuity sync");
  return { world, laptop, desktop, sandbox, ids: { queued, parsed, matched, fork, ours, theirs } };
}

/** Ada's laptop and desktop, and her teammate sam: a line of each kind that the laptop's page tells apart. */
export function story() {
  const [world, laptop, desktop, sam] = devices(2, "laptop", "desktop", "mac");
  laptop.json(["pair", "--teammate", "sam", sam.code]);
  sam.json(["pair", "--teammate", "ada", laptop.code]);
  const begin = (machine, branch) => {
    machine.git("switch", "-q", "-c", branch, "origin/main");
    machine.git("push", "-q", "-u", "origin", branch);
  };
  const leave = (machine, hours, [objective, state, next], ...flags) =>
    machine.json(["leave", "--objective", objective, `--state=${state}`, "--next", next, ...flags], {
      now: hoursAgo(hours),
    }).publish.record.id;

  begin(laptop, "vat-report");
  const report = ["Report VAT by quarter", "The sums are right.", "Lay out the PDF."];
  const given = leave(laptop, 30, report, "--to", "sam");

  begin(laptop, "invoice-import");
  const aim = "Import invoices from CSV";
  const parsed = leave(laptop, 5, [aim, "The parser reads both bank formats.", "Find why March is off by four cents."]);
  desktop.git("fetch", "-q");
  desktop.git("switch", "-q", "invoice-import");
  desktop.json("arrive", { now: hoursAgo(4) });
  desktop.json(["decision", "add", "Keep amounts in integer cents", "--why", "Floats lost a cent on 3 of 900 rows."]);
  const mine = leave(desktop, 0.4, [
    aim,
    "- Each line now rounds half to even in `roundLine`, and March matches.\n- Two refund fixtures still expect the old totals.",
    "Update the refund fixtures, then import April.",
  ]);

  begin(sam, "webhook-retries");
  sam.write("retry.js", "export const jitter = 0.2;\n");
  const retries = ["Retry failed webhooks", "The backoff has jitter.", "Alert when an endpoint fails for an hour."];
  const handed = leave(sam, 2, retries, "--to", "ada", "--carry");

  sam.git("stash", "-q", "-u");
  begin(sam, "dark-theme");
  const theirs = leave(sam, 0.2, ["Add a dark theme", "The colours are variables.", "Check the contrast of links."]);
  laptop.json("continuity sync");
  return { world, laptop, desktop, sam, ids: { given, parsed, mine, handed, theirs } };
}
