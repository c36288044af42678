// Flags and arguments that more than one command takes.
import * as v from "valibot";
import { PROVIDER_NAMES } from "../agents/index.ts";
import { BOUNDS } from "../core/record/format.ts";
import { SHOWN } from "./browse/results.ts";
import { amount, described, flag, option } from "./operation.ts";

const RECORD_HELP = "The record's id, or a unique start of it";

export const RecordName = described(v.string(), RECORD_HELP, "ID");

export const OptionalRecordName = v.optional(described(v.nullable(v.string()), RECORD_HELP, "ID"));

export const PLAN_INPUT = {
  record: OptionalRecordName,
  accept_source: flag("Go on although this checkout's commit or branch is not the record's"),
};

export const SYNC_INPUT = {
  remote: option("NAME", "A git remote for this once. By default majordomus.remote, else where git would push"),
  ref: option("REF", "The ref that carries records there, such as refs/heads/continuity"),
};

function reference(placeholder: string, description: string): v.OptionalSchema<v.GenericSchema<string>, undefined> {
  const bounded = v.pipe(v.string(), v.maxBytes(BOUNDS.reference, `must be at most ${BOUNDS.reference} bytes`));
  return v.optional(described(bounded, description, placeholder));
}

export const PUBLISH_INPUT = {
  issue: reference("ID", "The issue that the work is for. Later records inherit it"),
  milestone: reference("NAME", "The milestone that the work is for. Later records inherit it"),
  new_line: flag("Start a new line of work instead of continuing this checkout's position"),
  private: flag("Encrypt it to this device and those paired with it. The clone is private from then on"),
  public: flag("In a private clone, send these words in clear, with the branch and the commit and nothing else"),
  accept_readers: flag("Let the devices that the repository proposes read your private records"),
};

export const CARRY_INPUT = {
  carry: flag("Send the code too: unpushed commits and uncommitted files"),
  no_carry: flag("Send no code, even if you carry it by default"),
  exclude: v.optional(
    described(
      v.array(v.pipe(v.string(), v.nonEmpty("must not be empty"))),
      "An uncommitted file or folder not to carry",
      "PATH",
    ),
  ),
};

/** A text that has to say something. */
export function phrase(placeholder: string, description: string, most = 4096): v.GenericSchema<string> {
  const checked = v.pipe(
    v.string(),
    v.regex(/\S/, "must not be blank"),
    v.maxLength(most, `must be at most ${most} characters`),
  );
  return described(checked, description, placeholder);
}

/** What a handover does with the active task. */
export const TASK_INPUT = {
  close: flag("Mark the active task as handed over"),
  no_task: flag("Write it with no task, even if one is active"),
};

export const FIT_INPUT = {
  fit: flag("Write home paths as ~/... and leave out the least needed sections, so that it can be published"),
};

/** An operation that takes these lists `file` under `commandLineOnly`. */
export const HANDOVER_INPUT = {
  objective: option("TEXT", "The Objective: what the work is for"),
  state: option("TEXT", "The Current State: what works, what does not, what was tried"),
  next: option("TEXT", "The Next Action: the first thing to do"),
  body: option("TEXT", "A whole handover in Markdown, under your own headings. The three above outrank its sections"),
  file: option("FILE", "The same from a file, such as HANDOFF.md"),
  ...FIT_INPUT,
  ...TASK_INPUT,
};

export const SESSION_INPUT = { provider_session: option("ID", "The agent session whose episode is meant") };

export const PublicKey = described(
  v.pipe(v.string(), v.trim(), v.toLowerCase(), v.regex(/^[0-9a-f]{64}$/, "must be a public key of 64 hex digits")),
  "The public key, as majordomus continuity device prints it",
  "KEY",
);

/** The flag repeated, or one with commas. */
export const ProviderNames = v.pipe(
  v.array(v.string()),
  v.transform((given) => given.flatMap((names) => names.split(",")).map((name) => name.trim())),
  v.array(v.picklist(PROVIDER_NAMES)),
);

export const Label = v.pipe(
  v.string(),
  v.trim(),
  v.regex(/^\P{Cc}+$/u, "must be one line of text"),
  v.maxBytes(BOUNDS.name, `must be at most ${BOUNDS.name} bytes`),
);

export const RELEASE_INPUT = {
  release: flag("Also send the records that wait: for another remote, or because they are not encrypted"),
  record: option("ID", "With --release, only this record and those that it continues"),
};

const Words = v.pipe(v.string(), v.maxLength(256, "must be at most 256 characters"));

export const LOG_INPUT = {
  record: option("ID", "Only the line that holds this record"),
  branch: option("NAME", "Only records written on this branch"),
  device: option("NAME", "Only records from this device, by its label or six or more digits of its node"),
  grep: v.optional(described(Words, "Only records whose handover, task or decisions hold this, in any case", "TEXT")),
  limit: amount(`Show the latest so many records of each line (${SHOWN.records} by default)`),
  lines: amount(`Show the latest so many lines (${SHOWN.lines} by default)`),
};
