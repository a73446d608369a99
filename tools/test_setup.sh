# shellcheck shell=bash
# What the tests need beyond the build, where Debian and Ubuntu differ in how to get it.
# shellcheck disable=SC2154

apt_offers() {
  has_apt && [[ $(LC_ALL=C apt-cache policy "$1") == *Candidate:\ [0-9]* ]]
}

# The sanitizers' runtime has a package of its own on newer releases, named for clang's version.
need_sanitizers() {
  need_packages clang
  compgen -G "$(clang++ -print-resource-dir)/lib/*/libclang_rt.asan*" >/dev/null ||
    need_packages "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev"
}

# Names a Python with PyTorch. The system's is a twentieth of the download, where there is one.
need_torch() {
  [[ -z ${PLYWISE_TORCH_PYTHON:-} ]] || return 0
  if apt_offers python3-torch; then
    need_packages python3-torch libopenblas0-pthread
    export PLYWISE_TORCH_PYTHON=/usr/bin/python3
  else
    PLYWISE_TORCH_PYTHON=$(use_python_packages train/requirements.txt && command -v python)
    export PLYWISE_TORCH_PYTHON
  fi
}

# Installs the page's checkers in web/node_modules, unless they are those of the lock file.
need_node_packages() {
  # A Node from elsewhere brings its own npm, and conflicts with Debian's.
  command -v npm >/dev/null || need_packages nodejs npm
  if ! node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)'; then
    need_from_conda_forge nodejs 20
    PATH=$cache/nodejs-20/bin:$PATH
  fi
  cmp -s web/package-lock.json web/node_modules/.installed && return
  say "installing the packages of web/package-lock.json"
  quietly npm ci --prefix web --ignore-scripts --no-audit --no-fund
  cp web/package-lock.json web/node_modules/.installed
}

# Ubuntu's Chromium is a snap, which cannot read the tests' files. There Playwright fetches its own.
need_chromium() {
  need_packages fonts-wqy-microhei
  need_node_packages
  [[ -z ${PLYWISE_CHROMIUM:-} ]] || return 0
  if command -v google-chrome >/dev/null; then
    PLYWISE_CHROMIUM=$(command -v google-chrome)
  elif apt_offers chromium; then
    need_packages chromium
    PLYWISE_CHROMIUM=/usr/bin/chromium
  else
    quietly web/node_modules/.bin/playwright-core install --with-deps --no-shell chromium
    PLYWISE_CHROMIUM=$(cd web && node -p 'require("playwright-core").chromium.executablePath()')
  fi
  export PLYWISE_CHROMIUM
}

# Ubuntu's Firefox is a snap too.
need_firefox() {
  [[ -z ${PLYWISE_FIREFOX:-} ]] || return 0
  if apt_offers firefox-esr; then
    need_packages firefox-esr
  else
    need_from_conda_forge firefox 157
    export PLYWISE_FIREFOX=$cache/firefox-157/bin/firefox
  fi
}
