# shellcheck shell=bash
Tests/EndToEnd/client.sh
