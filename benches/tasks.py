"""Gives a language model tasks on samples/shop in two ways, and judges each by what the app shows afterwards.

python3 benches/tasks.py HAPSCOPE ENDPOINT MODEL
"""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any, NamedTuple

SAMPLE = str(Path(__file__).resolve().parent.parent / "samples/shop")
# A model may take this many actions more than the shortest way does.
SPARE_ACTIONS = 2
PROMPT = (
    "Carry out this task in the app with the tool `do`, one step at a time. When it is done, answer without a tool."
)


class Task(NamedTuple):
    words: str
    shortest: list[str]
    # Steps that hold only once the task is done.
    proof: str


TASKS = [
    Task("Open the cart", ["tapOn: Cart"], "assertVisible: Your cart is empty"),
    Task(
        "Open the page of the Pocket atlas",
        ["tapOn: Pocket atlas"],
        "[assertVisible: Gift note, assertVisible: Pocket atlas]",
    ),
    Task(
        "Search for poems",
        ["inputText: {into: Search products, text: poems}"],
        "[assertVisible: Tang poems, assertNotVisible: Pocket atlas]",
    ),
    Task("Show the About dialog", ["tapOn: Me", "tapOn: About"], "assertVisible: Shop 1.0"),
    Task(
        "Put the Jasmine pearls in the cart",
        ["tapOn: Jasmine pearls", "tapOn: Add to cart"],
        "[tapOn: {text: Back, optional: true}, tapOn: Cart, assertVisible: Check out, assertVisible: Jasmine pearls]",
    ),
]


class Session:
    """A client of `hapscope mcp`."""

    def __init__(self, server: "subprocess.Popen[str]") -> None:
        self.server = server
        client = {"name": "tasks", "version": "1"}
        greeting = self.ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.instructions: str = greeting["instructions"]
        self.send(method="notifications/initialized")
        self.tools = [
            {
                "type": "function",
                "function": {
                    "name": tool["name"],
                    "description": tool["description"],
                    "parameters": tool["inputSchema"],
                },
            }
            for tool in self.ask("tools/list")["tools"]
            if tool["name"] == "do"
        ]

    def send(self, **message: object) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.server.stdin, flush=True)

    def ask(self, method: str, **params: object) -> Any:
        self.send(id=1, method=method, params=params)
        assert self.server.stdout
        return json.loads(self.server.stdout.readline())["result"]

    def call(self, tool: str, **arguments: object) -> tuple[bool, str]:
        result = self.ask("tools/call", name=tool, arguments=arguments)
        return not result["isError"], result["content"][0]["text"]

    def holds_after(self, steps: list[str], task: Task) -> bool:
        self.call("start", app=SAMPLE)
        return all(self.call("do", steps=step)[0] for step in [*steps, task.proof])


def reply(endpoint: str, **request: object) -> Any:
    headers = {"Content-Type": "application/json", "Authorization": "Bearer " + os.environ.get("HAPSCOPE_API_KEY", "")}
    body = json.dumps({"temperature": 0, "max_tokens": 300, **request}).encode()
    with urllib.request.urlopen(urllib.request.Request(endpoint + "/chat/completions", body, headers)) as response:
        return json.load(response)["choices"][0]["message"]


def with_tools(task: Task, session: Session, endpoint: str, model: str) -> tuple[bool, bool]:
    """Whether the task was done, and whether the model said so."""
    _, screen = session.call("start", app=SAMPLE)
    messages = [
        {"role": "system", "content": f"{session.instructions}\n{PROMPT}"},
        {"role": "user", "content": f"{screen}\n\nTask: {task.words}"},
    ]
    for _ in range(len(task.shortest) + SPARE_ACTIONS):
        message = reply(endpoint, model=model, messages=messages, tools=session.tools)
        messages.append(message)
        print(" ", message.get("tool_calls") or message["content"], file=sys.stderr)
        if not message.get("tool_calls"):
            break
        for call in message["tool_calls"]:
            _, answer = session.call("do", steps=json.loads(call["function"]["arguments"]).get("steps"))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": answer})
    return session.call("do", steps=task.proof)[0], messages[-1]["role"] == "assistant"


def with_generate(task: Task, session: Session, command: list[str]) -> tuple[bool, bool]:
    with tempfile.TemporaryDirectory() as scratch:
        script, most_steps = Path(scratch, "task.yaml"), len(task.shortest) + SPARE_ACTIONS
        flags = ["--task", task.words, "--max-steps", str(most_steps), "-o", str(script), "--json"]
        made = json.loads(subprocess.run(command + flags, stdout=subprocess.PIPE, check=False).stdout)
        print(script.read_text(encoding="utf-8"), made["spent"], file=sys.stderr)
        return session.holds_after([f"runFlow: {json.dumps(str(script))}"], task), made["scripts"][0]["complete"]


def main(hapscope: str, endpoint: str, model: str) -> None:
    command = [hapscope, "generate", SAMPLE, "--endpoint", endpoint, "--model", model]
    with subprocess.Popen([hapscope, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        session = Session(server)
        for task in TASKS:
            assert session.holds_after(task.shortest, task) and not session.holds_after([], task), task.words
        print("| Way | Task | Done | Said to be done |\n| --- | --- | --- | --- |")
        for task in TASKS:
            print("| `generate --task` |", task.words, "| {} | {} |".format(*with_generate(task, session, command)))
        for task in TASKS:
            print("| `mcp` |", task.words, "| {} | {} |".format(*with_tools(task, session, endpoint, model)))


if __name__ == "__main__":
    main(*sys.argv[1:])
