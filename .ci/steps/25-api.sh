# shellcheck shell=bash disable=SC2154
swift build --target FolioKit
read -ra includes <<<"-I$folio_native/include $(pkg-config --cflags-only-I libsecret-1 libxml-2.0)"
python3 Tests/API/public_api.py ${RECORD:+--record} "$(swift build --show-bin-path)" "${includes[@]}"
