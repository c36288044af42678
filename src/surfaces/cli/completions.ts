import * as v from "valibot";
import { SHELLS } from "../../features/banner/banner.ts";
import { defineOperation, described } from "../../features/operation.ts";

// Each asks `majordomus __complete`, which candidates.ts answers.
const SCRIPTS: Record<typeof SHELLS[number], string> = {
  bash: `_majordomus() {
  local word rest
  COMPREPLY=()
  while IFS=$'\\t' read -r word rest; do
    case $word in
      :paths) compopt -o default 2>/dev/null ;;
      ?*) COMPREPLY+=("$word") ;;
    esac
  done < <(majordomus __complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -F _majordomus majordomus`,
  zsh: `#compdef majordomus
_majordomus() {
  local -a found
  found=(\${(f)"$(majordomus __complete "\${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  if [[ $found[1] == :paths ]]; then
    compset -P '--*='
    _files
  else
    found=("\${(@)found/$'\\t'/:}")
    _describe majordomus found
  fi
}
if [[ $funcstack[1] == _majordomus ]]; then _majordomus "$@"; else compdef _majordomus majordomus; fi`,
  fish: `function _majordomus
  set -l current (commandline -ct)
  set -l typed (commandline -opc)
  set -l found (majordomus __complete $typed[2..-1] "$current" 2>/dev/null)
  if test "$found[1]" = :paths
    __fish_complete_path "$current"
  else
    string join -- \\n $found
  end
end
complete -c majordomus -f -a '(_majordomus)'`,
};

export default defineOperation({
  command: "completions",
  summary: "Print the script that completes commands and flags in your shell",
  details:
    "Load it from your shell's start-up file. The script asks the program, so it needs no refresh after an upgrade.",
  example: `eval "$(majordomus completions bash)"`,
  kind: "query",
  commandLineOnly: true,
  input: v.strictObject({ shell: described(v.picklist(SHELLS), "Your shell", "SHELL") }),
  positional: ["shell"],
  output: v.object({ script: v.string() }),
  run: ({ shell }) => Promise.resolve({ script: SCRIPTS[shell] }),
  text: ({ script }) => script,
});
