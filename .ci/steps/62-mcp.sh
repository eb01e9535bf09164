# shellcheck shell=bash disable=SC2154
# That environment has the protocol's official SDK.
"$checkers/bin/python" Tests/EndToEnd/mcp_client.py
