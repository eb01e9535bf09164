#!/usr/bin/env python3
"""The official Python SDK uses every tool of `folio mcp`, in the stateless protocol and in the one with a handshake."""

import asyncio
import json
import os
import subprocess
import tempfile
from pathlib import Path

from harness import COMMAND, MANUAL, Folio, Json
from mcp import Client, StdioServerParameters

CLAIM: str = "The rear tyre is inflated to 4.0 bar."
TOOLS: list[str] = ["search", "ask", "check", "read_pages", "outline", "list_documents"]


async def check_tools(folio: Folio, mode: str, version: str) -> None:
    environment = {**os.environ, "FOLIO_HOME": str(folio.home), "FOLIO_KEY_STORE": "file"}
    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=environment)
    shares: list[float] = []

    async def note(progress: float, total: float | None, message: str | None) -> None:
        shares.append(progress)

    async with Client(server, mode=mode) as client:

        async def call(name: str, **arguments: str) -> Json:
            """The SDK checks the result against the tool's output schema."""
            result = await client.call_tool(name, arguments, progress_callback=note)
            assert not result.is_error, result
            content: Json = result.structured_content
            return content

        assert client.protocol_version == version, client.protocol_version
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == TOOLS
        assert all(tool.annotations and tool.annotations.read_only_hint for tool in tools)
        citation = (await call("ask", question="What pressure should the rear tyre have?"))["citations"][0]
        assert "4.0 bar" in citation["quote"], citation
        assert shares and shares == sorted(set(shares)), shares
        pages = await call("read_pages", document=citation["documentId"], pages=citation["label"])
        assert citation["quote"] in pages["pages"][0]["text"]
        assert (await call("check", claim=CLAIM))["verdict"] == "supported"
        assert "brake" in (await call("search", query="brake pads"))["results"][0]["text"].lower()
        assert (await call("outline", document="kestrel"))["outline"]
        assert [document["name"] for document in (await call("list_documents"))["documents"]] == [MANUAL.name]
        assert (await client.call_tool("search", {})).is_error
    assert len(folio.run("history")["entries"]) == 1, "Only the command's own question is kept."
    print(f"The SDK used {len(tools)} tools in protocol {version}.")


def check_cancellation(folio: Folio) -> None:
    """The SDK hides whether a cancelled call is answered, so this speaks to the server itself."""
    ask = {"name": "ask", "arguments": {"question": "How is the belt tensioned?"}}
    messages: list[Json] = [
        {"id": 0, "method": "initialize", "params": {"protocolVersion": "2025-11-25"}},
        {"id": 1, "method": "tools/call", "params": ask},
        {"method": "notifications/cancelled", "params": {"requestId": 1}},
        {"id": 2, "method": "tools/call", "params": ask},
    ]
    process = folio.start("mcp", typed="".join(json.dumps({"jsonrpc": "2.0", **m}) + "\n" for m in messages))
    replies = [json.loads(line) for line in process.communicate(timeout=120)[0].splitlines()]
    assert [reply["id"] for reply in replies] == [0, 2], replies
    assert replies[1]["result"]["structuredContent"]["status"] == "answered", replies
    print("A cancelled call got no reply, and the next did.")


def check_no_socket(folio: Folio) -> None:
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    parameters = {"name": "ask", "arguments": {"question": "What pressure should the rear tyre have?"}, "_meta": meta}
    traced = subprocess.run(
        ["strace", "--follow-forks", "--seccomp-bpf", "--trace=connect,bind,listen", *COMMAND, "mcp"],
        input=json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": parameters}),
        env={**os.environ, "FOLIO_HOME": str(folio.home), "FOLIO_KEY_STORE": "file"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(traced.stdout)["result"]["structuredContent"]["citations"], traced.stdout
    # The C library asks its name cache, over a local socket, for the user's home folder.
    calls = [line for line in traced.stderr.splitlines() if "(" in line and "/nscd/" not in line]
    assert not calls, calls
    print("Nothing was listened on or connected to.")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        folio = Folio(Path(home))
        folio.run("add", MANUAL)
        # These fetch the encoders, for which the server cannot ask.
        folio.run("ask", "--quote", "What is the tyre pressure?")
        folio.run("check", CLAIM)
        asyncio.run(check_tools(folio, "auto", "2026-07-28"))
        asyncio.run(check_tools(folio, "legacy", "2025-11-25"))
        check_cancellation(folio)
        check_no_socket(folio)


if __name__ == "__main__":
    main()
