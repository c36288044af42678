import { test } from "uvu";
import { openCodeScenes } from "./opencode-scenes.ts";

openCodeScenes(test, "opencode", "task");

test.run();
