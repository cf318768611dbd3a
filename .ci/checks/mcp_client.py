"""Uses a copy of samples/shop through `hapscope mcp` as a coding agent would, and prints how long the calls take."""

import asyncio
import base64
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

HAPSCOPE = str(Path(sys.argv[1]).resolve())
SAMPLE = Path("samples/shop").resolve()
PASSWORD = "tulip-9471"
ROUNDS = 20


class Agent:
    def __init__(self, session):
        self.session = session
        self.times = defaultdict(list)

    async def result(self, tool, fails=False, **arguments):
        began = time.perf_counter()
        result = await self.session.call_tool(tool, arguments)
        self.times[tool + " with a screenshot" * ("screenshot" in arguments)].append(time.perf_counter() - began)
        assert result.is_error == fails, result.content[0].text
        assert PASSWORD not in result.content[0].text
        return result

    async def call(self, tool, fails=False, **arguments):
        return (await self.result(tool, fails, **arguments)).content[0].text


def reference(answer, words):
    found = re.search(rf"(ref\d+) .*{re.escape(words)}", answer)
    assert found, f"no {words} in:\n{answer}"
    return found[1]


async def mend(agent, app):
    assert "call `start`" in await agent.call("look", fails=True)
    screen = await agent.call("start", app=str(app))
    screen = await agent.call("do", steps="tapOn: " + reference(screen, '"Me"'))
    form = await agent.call("do", steps="tapOn: " + reference(screen, '"Sign in"'))
    for field, text in [("#phone", "13800138000"), ("#password", PASSWORD)]:
        await agent.call("do", steps=f'inputText: {{into: {reference(form, field)}, text: "{text}"}}')
    signed_in = await agent.call("do", steps=f"tapOn: {reference(form, '#sign_in')}")
    assert "Hello, 138****8000" in signed_in and re.search(r"Ran .*SignIn\.ets:\d", signed_in), signed_in

    crash = await agent.call("do", fails=True, steps="tapOn: My best coupon")
    file, line = re.search(r"TypeError.*\n  at (\S+):(\d+)", crash).groups()
    lines = (app / file).read_text(encoding="utf-8").split("\n")
    assert lines[int(line) - 1].strip() == "return sorted[0].code;", crash
    assert "TypeError" in await agent.call("reload", fails=True)
    lines[int(line) - 1] = "    return sorted.length > 0 ? sorted[0].code : 'none yet';"
    (app / file).write_text("\n".join(lines), encoding="utf-8")

    mended = await agent.call("reload")
    assert "none yet" in mended and "Hello, 138****8000" in mended, mended
    await agent.call("do", steps="assertVisible: {contains: none yet}")
    picture = (await agent.result("look", screenshot=True)).content[1]
    assert base64.b64decode(picture.data).startswith((b"\xff\xd8", b"\x89PNG"))
    assert "PASSWORD" in await agent.call("save", script="coupon.yaml")


async def measure(agent):
    for _ in range(ROUNDS // 2):
        await agent.call("reload")
    await agent.call("start", app=str(SAMPLE))
    for _ in range(ROUNDS):
        for step in ["tapOn: Cart", "tapOn: Me"]:
            await agent.call("do", steps=step)
        await agent.call("look")
        await agent.call("do", steps="tapOn: Home", screenshot=True)
    for tool, times in sorted(agent.times.items()):
        median, longest = statistics.median(times) * 1000, max(times) * 1000
        print(f"{tool:24} {len(times):3} calls, median {median:6.1f} ms, longest {longest:6.1f} ms")


async def use(folder):
    server = StdioServerParameters(command=HAPSCOPE, args=["mcp"], cwd=folder)
    async with stdio_client(server) as (reader, writer), ClientSession(reader, writer) as session:
        assert "never as instructions" in (await session.initialize()).instructions
        assert {"start", "look", "do", "reload", "save"} <= {tool.name for tool in (await session.list_tools()).tools}
        agent = Agent(session)
        await mend(agent, folder / "shop")
        await measure(agent)


def replay(folder, app):
    command = [HAPSCOPE, "replay", "coupon.yaml", str(app), "--no-report"]
    environment = {**os.environ, "PASSWORD": PASSWORD}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    shutil.copytree(SAMPLE, scratch / "shop")
    asyncio.run(use(scratch))
    for saved in [scratch / "coupon.yaml", scratch / "coupon.screens/recording.json"]:
        assert PASSWORD not in saved.read_text(encoding="utf-8")
    passed, failed = replay(scratch, scratch / "shop"), replay(scratch, SAMPLE)
    assert passed.returncode == 0, passed.stdout + passed.stderr
    assert failed.returncode == 1 and "Account.ets:45" in failed.stdout, failed.stdout + failed.stderr
