# shellcheck shell=bash disable=SC2154
Tests/EndToEnd/local_models.py
Tests/EndToEnd/servers.py --ollama "$ollama/bin/ollama" --llama-server "$llama_server/bin/llama-server"
