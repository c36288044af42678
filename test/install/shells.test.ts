import { test } from "uvu";
import { condaPrograms } from "../../scripts/lib/conda.js";
import { holdCompletions } from "../support/shells.ts";

const shells = condaPrograms("zsh", "fish");

test("Tab completes in zsh", () =>
  holdCompletions(`${shells}/zsh -d -i`, {
    ".zshrc": `PS1='ready> '\nbindkey -e\nautoload -Uz compinit\ncompinit -u\neval "$(majordomus completions zsh)"\n`,
  }));

// Fish would wait for the terminal to say what it can do.
test("Tab completes in fish", () =>
  holdCompletions(`${shells}/fish --features no-query-term -i`, {
    ".config/fish/config.fish": "function fish_prompt; echo 'ready> '; end\nmajordomus completions fish | source\n",
  }));

test.run();
