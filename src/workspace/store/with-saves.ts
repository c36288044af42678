// The records of a clone, and of a remote as it was last seen: those of the store, and the autosaves beside it.
import { recordPath } from "../../core/record/format.ts";
import { forgetRefs } from "../../host/git/refs.ts";
import { STORE_REF, trackingRef } from "../../host/store/refs.ts";
import { saveCommits, savesOn } from "../../host/store/saves.ts";
import { readContinuity } from "../state/continuity.ts";
import { LenientReader } from "../state/lenient-reader.ts";
import type { Contents } from "./contents.ts";
import type { WithStore } from "./open.ts";

export async function readLocal(workspace: WithStore): Promise<Contents> {
  const { store, state, withdrawn } = workspace;
  const read = async (): Promise<Contents> => store.withSaves(await store.at(STORE_REF), await saveCommits(workspace));
  const local = await read();
  const positions = Object.values(await new LenientReader().attempt(() => readContinuity(state).branches) ?? {});
  if (positions.every(({ record }) => local.files.has(recordPath(record)) || withdrawn.has(record))) return local;
  // The background may have made a save since this command listed the refs.
  forgetRefs(workspace.git);
  return read();
}

export async function readSeen(workspace: WithStore, remote: string): Promise<Contents> {
  const { store } = workspace;
  const listed = new Set(savesOn(workspace, remote));
  const commits = listed.size > 0 ? [...await saveCommits(workspace)].filter(([record]) => listed.has(record)) : [];
  return store.withSaves(await store.at(trackingRef(remote)), new Map(commits));
}
