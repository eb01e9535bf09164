# shellcheck shell=bash disable=SC2154,SC2034
# What each step needs besides Scripts/setup. .ci/run fetches these while the tests are built.
checkers="$folio_cache/python-checkers"
actionlint="$folio_cache/actionlint-1.7.12"
ollama="$folio_cache/ollama"
llama_server="$folio_cache/llama-server-9222"

install_checkers() {
  if cmp -s .ci/requirements.txt "$checkers/requirements.txt"; then return; fi
  python3 -m venv --clear "$checkers"
  "$checkers/bin/pip" install --quiet --requirement .ci/requirements.txt
  cp .ci/requirements.txt "$checkers/"
}

install_tools() {
  local packages=()
  if wants lint; then packages+=('shellcheck: it checks the scripts'); fi
  if wants lint || wants assistant || wants mcp; then packages+=('python3-venv: it holds the Python checkers'); fi
  if wants models || wants mcp; then packages+=('strace: it shows that no connection is opened'); fi
  if wants system; then
    packages+=('gnome-keyring: a real Secret Service' 'dbus: its session bus' 'libsecret-tools: they look into it'
      'libglib2.0-bin: it locks the keyring' 'curl: set-up downloads with it')
  fi
  if wants package; then
    packages+=('zsh: it tries the completions' 'fish: so does this' 'mandoc: it checks the manual page'
      'patchelf: Scripts/package needs it' 'xz-utils: and this' 'icu-devtools: and this')
  fi
  install_packages "${packages[@]}"

  if wants lint || wants assistant || wants mcp; then install_checkers; fi
  if wants app && [ ! -x "$actionlint/bin/actionlint" ]; then conda_create "$actionlint" actionlint=1.7.12; fi
  if wants models && [ ! -x "$ollama/bin/ollama" ]; then conda_create "$ollama" 'ollama=0.24=cpu*'; fi
  if wants models && [ ! -x "$llama_server/bin/llama-server" ]; then conda_create "$llama_server" 'llama.cpp=9222=cpu*'; fi
}
