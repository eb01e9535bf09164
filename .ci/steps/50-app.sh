# shellcheck shell=bash disable=SC2154
# What can be known of the Apple code without Apple's tools. The lint step covers it too.
"$actionlint/bin/actionlint" .github/workflows/*.yml

python3 Tests/AppChecks/parse_apple_code.py
python3 Tests/AppChecks/check_strings.py
Scripts/app typecheck
