# shellcheck shell=bash disable=SC2154
git ls-files -z '*.swift' | xargs -0 swift format lint --strict --parallel
git grep -lzE '^(#!/usr/bin/env bash|#!/bin/sh|# shellcheck shell)' | xargs -0 shellcheck --external-sources
git ls-files -z '*.py' | xargs -0 "$checkers/bin/ruff" check --no-cache --config .ci/ruff.toml
git ls-files -z '*.py' | xargs -0 "$checkers/bin/ruff" format --no-cache --config .ci/ruff.toml --check
git ls-files -z '*.py' | xargs -0 "$checkers/bin/mypy" --strict --cache-dir "$checkers/cache"
python3 Tests/EndToEnd/links.py
