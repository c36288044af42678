// Shell code that shows the banner once on entering a checkout. The shell looks for the state file itself, so a folder
// that has none costs no process. In a linked worktree `.git` is a file, and the state is in the main checkout.

export const SHELLS = ["bash", "zsh", "fish"] as const;

const POSIX = `_majordomus_banner() {
  local last=$? top=$PWD
  while [ -n "$top" ] && [ ! -e "$top/.git" ]; do top=\${top%/*}; done
  if [ "$top" != "\${_majordomus_top-}" ]; then
    _majordomus_top=$top
    if [ -f "$top/.ai/local/state/continuity.json" ] || [ -f "$top/.git" ]; then majordomus preflight; fi
  fi
  return $last
}`;

export const SNIPPETS: Record<typeof SHELLS[number], string> = {
  bash: `${POSIX}
case "\${PROMPT_COMMAND-}" in
  *_majordomus_banner*) ;;
  *) PROMPT_COMMAND="_majordomus_banner\${PROMPT_COMMAND:+; $PROMPT_COMMAND}" ;;
esac`,
  zsh: `${POSIX}
autoload -Uz add-zsh-hook
add-zsh-hook precmd _majordomus_banner`,
  fish: `function _majordomus_banner --on-event fish_prompt
  set -l top $PWD
  while test -n "$top"; and not test -e "$top/.git"
    set top (string replace -r '/[^/]*$' '' -- $top)
  end
  if test "$top" != "$_majordomus_top"
    set -g _majordomus_top $top
    test -f "$top/.ai/local/state/continuity.json"; or test -f "$top/.git"; and majordomus preflight
  end
end`,
};
