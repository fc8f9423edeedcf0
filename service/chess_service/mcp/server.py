"""Serves the tools on standard input and output, through the official SDK."""

import asyncio
from base64 import b64encode
from contextlib import suppress
from typing import Any

import orjson
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from chess_ai import Stop, run_async
from chess_rules import ChessError, Game, __version__
from chess_rules.inner import quoted
from chess_service.http import calls
from chess_service.http.host import Host
from chess_service.http.request_fields import Members
from chess_service.mcp import replies
from chess_service.mcp.schemas import input_schema
from chess_service.mcp.tools import INSTRUCTIONS, TOOLS, Tool
from chess_service.settings import read_settings

_ONLY_READS = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
_PICTURE_MEMBERS = ("size", "arrows", "marks")


def serve() -> None:
    async def run() -> None:
        server = _server(Host(read_settings({})))
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    asyncio.run(run())


def _server(host: Host) -> Server[Any]:
    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listed(*each) for each in TOOLS.items()])

    async def call_tool(context: object, params: types.CallToolRequestParams) -> Any:
        if params.name not in TOOLS:
            detail = f"There is no tool {quoted(params.name)}. They are {', '.join(TOOLS)}."
            raise MCPError(types.INVALID_PARAMS, detail)
        return await run_async(_result, TOOLS[params.name], params.arguments or {}, host)

    return Server(
        "chess-service",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _listed(name: str, tool: Tool) -> types.Tool:
    assert tool.operation.request
    schema = input_schema(tool.operation.request, explains_game=name == "legal_moves")
    return types.Tool(
        name=name, description=tool.description, input_schema=schema, annotations=_ONLY_READS
    )


def _result(tool: Tool, sent: Members, host: Host, stop: Stop) -> types.CallToolResult:
    members: Members | None = None
    try:
        members = calls.read(tool.operation, sent)
        return types.CallToolResult(content=_content(tool, sent, members, host, stop))
    except ChessError as error:
        content = [_json(replies.short(error.to_dict() | {"status": None}, sent))]
        if members is not None:  # a model that plays an illegal move has often lost the position
            with suppress(ChessError):
                content.append(_board(replies.game_of(members), members))
        return types.CallToolResult(content=content, is_error=True)


def _content(
    tool: Tool, sent: Members, members: Members, host: Host, stop: Stop
) -> list[types.ContentBlock]:
    if isinstance(media_type := tool.operation.reply, str):
        content = [_board(replies.game_of(members), members)]
        if any(sent.get(name) for name in _PICTURE_MEMBERS):
            picture = b64encode(calls.call(tool.operation, members, host, stop)).decode()
            content.append(types.ImageContent(type="image", data=picture, mime_type=media_type))
        return content
    reply = calls.call(tool.operation, members, host, stop)
    game = Game(**reply["game"]) if "game" in reply else replies.game_of(members)
    return [_json(tool.shorten(reply, members)), _board(game, members)]


def _json(data: object) -> types.ContentBlock:
    return types.TextContent(type="text", text=orjson.dumps(data).decode())


def _board(game: Game, members: Members) -> types.ContentBlock:
    return types.TextContent(type="text", text=replies.board(game, members))
