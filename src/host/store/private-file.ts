// Where the marks of private work are. This is apart from their reader so that a hook can ask without loading a hash.
import { join } from "node:path";
import { exists } from "../files.ts";
import type { Repository } from "../git/repository.ts";

export const privateMarksPath = ({ ownDirectory }: Repository): string => join(ownDirectory, "private");

export const hasPrivateMarks = (repository: Repository): boolean => exists(privateMarksPath(repository));
