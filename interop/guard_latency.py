"""Prints the time that the plugin adds to a model call, with the real ADK and the built collector.

The scripted model answers at once. Runs with and without the plugin alternate, and medians are compared.
"""

import asyncio
import logging
import statistics
import tempfile
import time
from pathlib import Path

from google.adk.agents import LlmAgent

from collector import Collector
from scrim_adk import ScrimPlugin, block_cause
from scripted_adk import EMAIL, FILLER, Chat, ScriptedModel, calls, says

ROUNDS, WARM_UP = 200, 20


def look_up(order: int) -> str:
    return f"order {order} has left the depot"


async def time_turn(plugins: list[ScrimPlugin], order: int, tool_calls: int) -> float:
    """Time one turn with about 1 KB of text, half of it the user's."""
    steps = [*(calls("look_up", order=order) for _ in range(tool_calls)), says(f"Order {order} {FILLER * 5}")]
    chat = Chat(LlmAgent(name="support", model=ScriptedModel(steps=steps), tools=[look_up]), *plugins)
    message = f"This is Maria Okafor, {EMAIL}, about order {order} {FILLER * 4}"
    start = time.perf_counter()
    events = [event async for event in chat.events(message, stream=False)]
    elapsed = time.perf_counter() - start
    if block_cause(events[-1]):
        raise RuntimeError("the turn was blocked")
    return elapsed * 1000


async def main(url: str) -> None:
    plugin = ScrimPlugin(url)
    for name, tool_calls in ("one model call", 0), ("four model calls and three tool calls", 3):
        rounds = [
            (await time_turn([], order, tool_calls), await time_turn([plugin], order, tool_calls))
            for order in range(1000 * tool_calls, 1000 * tool_calls + WARM_UP + ROUNDS)
        ]
        bare, guarded = (statistics.median(times) for times in zip(*rounds[WARM_UP:], strict=True))
        added = (guarded - bare) / (tool_calls + 1)
        print(f"Turn of {name}: {bare:.2f} ms bare, {guarded:.2f} ms guarded, {added:.2f} ms added per model call")


if __name__ == "__main__":
    logging.getLogger("google_adk").setLevel(logging.ERROR)  # It warns that the script counts no tokens.
    with tempfile.TemporaryDirectory() as folder:
        collector = Collector(Path(folder))
        try:
            asyncio.run(main(collector.url))
        finally:
            collector.stop()
