// The open episodes: sessions-open/<provider session key, or hand>.yaml.
import { type Fields, parseFields, textField } from "../../core/local/fields.ts";
import type { Variables } from "../git/variables.ts";
import type { StateDirectory } from "./directory.ts";

export const OPEN_EPISODES = "sessions-open";

export interface Episode {
  id: string;
  /** Its file, relative to the state directory. */
  file: string;
  fields: Fields;
}

/** Oldest first. */
export function openEpisodes(state: StateDirectory): Episode[] {
  return state.list(OPEN_EPISODES).flatMap((name) => {
    const file = `${OPEN_EPISODES}/${name}`;
    const fields = parseFields(state.read(file) ?? "");
    const id = textField(fields, "session_id");
    return id ? [{ id, file, fields }] : [];
  }).sort((a, b) => a.id < b.id ? -1 : 1);
}

/** The episode that a command belongs to: the one that is named, else the latest. */
export function currentEpisode(state: StateDirectory, variables: Variables): Episode | undefined {
  const open = openEpisodes(state);
  const named = variables.MAJORDOMUS_PROVIDER_SESSION;
  return named ? open.find(({ fields }) => fields.provider_session === named) : open.at(-1);
}
