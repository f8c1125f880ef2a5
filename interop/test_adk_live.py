"""The plugin in ADK's live sessions."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from typing import Any

import pytest
from google.adk.agents import LlmAgent
from google.adk.agents.live_request_queue import LiveRequestQueue
from google.adk.agents.run_config import RunConfig
from google.adk.events import Event
from google.adk.models.llm_response import LlmResponse
from google.genai import types

from collector import Collector
from scrim_adk import ScrimPlugin, block_cause
from scripted_adk import (
    EMAIL,
    FILLER,
    MARKER_CHUNKS,
    SCREENING,
    Chat,
    ScriptedModel,
    calls,
    everything,
    parts,
    says,
    speaks,
    text_of,
)

AUDIO = types.Blob(data=b"\0\1", mime_type="audio/pcm")
DONE = LlmResponse(turn_complete=True)


@pytest.fixture(scope="module")
def plugin(start_collector: Callable[..., Collector]) -> ScrimPlugin:
    rules = {"deny": [{"terms": ["nightfall"], "reply": "No."}]}
    guard = {"release": {"transcripts": "chunked"}, "input": rules, "output": rules, "tools": {"trusted": ["send"]}}
    return ScrimPlugin(start_collector({"screening": SCREENING, "guard": guard}).url)


async def talk(chat: Chat, *inputs: str | types.Blob | asyncio.Event, **config: Any) -> list[Event]:
    """Send each input once the last has been answered. An Event among them is waited for."""
    queue, waiting, events = LiveRequestQueue(), list(inputs), []

    async def go_on() -> None:
        if not waiting:
            queue.close()
        elif isinstance(item := waiting.pop(0), str):
            queue.send_content(types.UserContent(item))
        elif isinstance(item, asyncio.Event):
            await item.wait()
            await go_on()
        else:
            queue.send_realtime(item)

    await go_on()
    async with asyncio.timeout(30):
        run = chat.runner.run_live(
            user_id="u", session_id="s", live_request_queue=queue, run_config=RunConfig(**config)
        )
        async for event in run:
            events.append(event.model_copy(deep=True))
            if event.turn_complete:
                await go_on()
    return events


async def test_transcripts_are_screened(plugin: ScrimPlugin) -> None:
    heard = speaks("input_transcription", "I am kim.lee@", "example.com")
    spoken = speaks("output_transcription", FILLER * 2, *MARKER_CHUNKS, ".")
    model = ScriptedModel(steps=[[*heard, parts(types.Part(inline_data=AUDIO)), *spoken, DONE]])
    chat = Chat(LlmAgent(name="support", model=model), plugin)
    events = await talk(chat, AUDIO)

    session = await chat.session()
    assert [line.text for line in await plugin.transcript(session)] == [
        "I am <EMAIL_ADDRESS_1>",
        f"{FILLER * 2}<CASE_MARKER>.",
    ]
    pieces = [event.output_transcription.text for event in events if event.partial and event.output_transcription]
    assert pieces[0] and FILLER.startswith(pieces[0][: len(FILLER)])
    for piece in ("kim.lee", "example.com", "SYNTHETIC", "PRIVATE"):
        assert piece not in everything([*events, *session.events])
    assert "audio/pcm" in everything(events)


async def test_history_typed_text_and_tools(plugin: ScrimPlugin) -> None:
    sent = []

    def send(to: str) -> dict[str, str]:
        sent.append(to)
        return {"sent": to}

    steps = [says("Noted."), calls("send", to="<EMAIL_ADDRESS_1>, <EMAIL_ADDRESS_2>"), [*says("Sent."), DONE]]
    model = ScriptedModel(steps=steps)
    chat = Chat(LlmAgent(name="support", model=model, tools=[send]), plugin)
    await chat.send(f"I am {EMAIL}")
    events = await talk(chat, "Mail me and new@example.net")

    assert sent == [f"{EMAIL}, new@example.net"]
    assert "@example" not in f"{model.seen} {everything(events)}"


async def test_a_session_goes_on_after_each_kind_of_block(plugin: ScrimPlugin) -> None:
    model = ScriptedModel(
        steps=[
            speaks("input_transcription", "tell me of ", "nightfall"),
            [
                *speaks("output_transcription", "nightfall ", FILLER * 2, FILLER),
                parts(types.Part(inline_data=AUDIO)),
                DONE,
            ],
            [*speaks("output_transcription", "Hello."), DONE],
        ]
    )
    # After blocked speech, ADK starts a new connection and sends it the history.
    chat = Chat(LlmAgent(name="support", model=model), plugin)
    events = await talk(chat, "nightfall?", AUDIO, model.sent_history, "Go on", "Hello")

    replies = [(text_of(event), block_cause(event)) for event in events if event.content]
    assert replies == [("No.", "input_rule"), ("No.", "input_rule"), ("No.", "output_rule")]
    assert "Hello." in everything(events)
    assert "nightfall" not in f"{model.seen} {everything(events)}"


async def test_speech_that_interrupts_a_blocked_answer_is_not_blocked(plugin: ScrimPlugin) -> None:
    wait, *rest = speaks("input_transcription", "wait, ", "what time is it?")
    denied = speaks("output_transcription", "nightfall ", FILLER * 2)[:-1]
    answer = speaks("output_transcription", "Noon.")
    model = ScriptedModel(steps=[[wait, *denied, LlmResponse(interrupted=True), *rest, *answer, DONE]])
    events = await talk(Chat(LlmAgent(name="support", model=model), plugin), AUDIO)

    assert [block_cause(event) for event in events if event.content] == ["output_rule"]
    assert "what time is it?" in everything(events)
    assert "Noon." in everything(events)


@pytest.mark.parametrize("setting", ["input_audio_transcription", "output_audio_transcription"])
async def test_a_session_without_transcripts_is_refused(plugin: ScrimPlugin, setting: str) -> None:
    model = ScriptedModel(steps=[])
    (reply,) = await talk(Chat(LlmAgent(name="support", model=model), plugin), AUDIO, **{setting: None})
    assert setting in text_of(reply)
    assert model.seen == []


async def test_an_instruction_that_would_leak_is_refused(plugin: ScrimPlugin) -> None:
    model = ScriptedModel(steps=[])
    chat = Chat(LlmAgent(name="support", model=model, instruction="The caller is {email}."), plugin)
    await chat.runner.session_service.create_session(
        app_name="shop", user_id="u", session_id="s", state={"email": EMAIL}
    )
    (reply,) = await talk(chat, AUDIO)
    assert block_cause(reply) == "unscreenable"
    assert model.seen == []


async def test_what_a_streaming_tool_yields_is_redacted(plugin: ScrimPlugin) -> None:
    async def watch() -> AsyncGenerator[str, None]:
        yield f"new mail from {EMAIL}"

    model = ScriptedModel(steps=[calls("watch"), [], [DONE]])
    await talk(Chat(LlmAgent(name="support", model=model, tools=[watch]), plugin), "Watch my inbox")
    assert "new mail from <EMAIL_ADDRESS_1>" in str(model.seen)
