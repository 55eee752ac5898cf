# shellcheck shell=bash
# Completion for nimber. The commands, flags and names come from the program itself.

_nimber() {
  local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$1" --help --lang en | sed -n 's/^  \([a-z]*\)   *[A-Z].*/\1/p')"
  elif [[ $word == -* ]]; then
    choices=$("$1" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
  elif [[ $3 == --format ]]; then
    choices="text list csv bfile"
  elif [[ $3 == --lang ]]; then
    choices="en zh"
  elif [[ $3 == --first ]]; then
    choices="you solver"
  elif [[ $3 == "$command" && $command =~ ^(judge|check)$ ]]; then
    choices=$("$1" games --json | grep -o '"id": "[^"]*' | cut -d '"' -f 4; compgen -G "$word*.game")
  elif [[ $3 == "$command" && $command == export ]]; then
    choices=$(compgen -G "$word*.game")
  elif [[ $3 == "$command" || $3 == + ]]; then
    choices="$("$1" games --json | grep -o '"form": "[a-z][a-z-]*' | cut -d '"' -f 4) $(compgen -G "$word*.game")"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _nimber nimber
