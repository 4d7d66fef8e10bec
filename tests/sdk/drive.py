"""Drives a server with the official Python SDK: drive.py SERVER MODE CALLS_JSON.

Prints the revision, the listed tools and each call's result.
"""

import asyncio
import json
import os
import sys

from jsonschema import Draft202012Validator as Validator
from mcp import Client, StdioServerParameters


async def main(server: str, mode: str, calls: str) -> None:
    parameters = StdioServerParameters(command=server, env=dict(os.environ))
    async with Client(parameters, mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        results = []
        for name, arguments in json.loads(calls):
            Validator.check_schema(tools[name].input_schema)
            Validator(tools[name].input_schema).validate(arguments)
            result = await client.call_tool(name, arguments)
            # The SDK validates only a success.
            if schema := tools[name].output_schema:
                Validator(schema).validate(result.structured_content)
            results.append(result.model_dump(mode="json", by_alias=True))
        report = {"revision": client.protocol_version, "tools": list(tools), "results": results}
        print(json.dumps(report))


asyncio.run(main(*sys.argv[1:]))
