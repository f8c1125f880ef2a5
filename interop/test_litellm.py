"""Points LiteLLM's own Presidio guardrail at Scrim."""

import importlib
from collections.abc import AsyncIterator, Callable
from typing import Any

import pytest

from collector import Collector

pytestmark = pytest.mark.filterwarnings("ignore:.*ReadOnly.*:UserWarning")

PROMPT = "😀 My name is Margaret Thompson, 邮箱 ann@example.com, card 4111 1111 1111 1111."


@pytest.fixture(scope="module")
def litellm() -> Any:
    """LiteLLM with its bundled tables. It would download them on import."""
    with pytest.MonkeyPatch.context() as patch:
        for table in (
            "MODEL_COST_MAP",
            "ANTHROPIC_BETA_HEADERS",
            "AUTOROUTER_PRESETS",
            "BLOG_POSTS",
            "POLICY_TEMPLATES",
        ):
            patch.setenv(f"LITELLM_LOCAL_{table}", "True")
        importlib.import_module("litellm.proxy.guardrails.guardrail_hooks.presidio")
        return importlib.import_module("litellm")


@pytest.fixture(scope="module")
def scrim(start_collector: Callable[..., Collector]) -> str:
    return start_collector().url


@pytest.fixture
async def guardrail(litellm: Any, scrim: str) -> AsyncIterator[Callable[..., Any]]:
    made = []

    def make(**settings: Any) -> Any:
        kind = litellm.proxy.guardrails.guardrail_hooks.presidio._OPTIONAL_PresidioPIIMasking
        urls = {"presidio_analyzer_api_base": scrim, "presidio_anonymizer_api_base": scrim}
        made.append(kind(guardrail_name="scrim", default_on=True, **urls, **settings))
        return made[-1]

    yield make
    for one in made:
        await one._close_http_session()


async def send(guardrail: Any) -> Any:
    """Return the request as the model would get it."""
    request = {"messages": [{"role": "user", "content": PROMPT}]}
    return await guardrail.async_pre_call_hook(None, None, request, "completion")


async def test_masks_a_prompt(guardrail: Callable[..., Any]) -> None:
    request = await send(guardrail())
    assert request["messages"][0]["content"] == "😀 My name is <PERSON>, 邮箱 <EMAIL_ADDRESS>, card <CREDIT_CARD>."


async def test_restores_values_in_the_answer(litellm: Any, guardrail: Callable[..., Any]) -> None:
    restoring = guardrail(output_parse_pii=True)
    request = await send(restoring)
    masked = request["messages"][0]["content"]
    assert masked == "😀 My name is <PERSON_1>, 邮箱 <EMAIL_ADDRESS_2>, card <CREDIT_CARD_3>."
    echo = litellm.ModelResponse(choices=[{"message": {"role": "assistant", "content": masked}}])
    answer = await restoring.async_post_call_success_hook(request, None, echo)
    assert answer.choices[0].message.content == PROMPT


async def test_blocks_an_entity(litellm: Any, guardrail: Callable[..., Any]) -> None:
    with pytest.raises(litellm.exceptions.BlockedPiiEntityError):
        await send(guardrail(pii_entities_config={"CREDIT_CARD": "BLOCK"}))


async def test_fails_closed_on_an_entity_that_scrim_lacks(litellm: Any, guardrail: Callable[..., Any]) -> None:
    with pytest.raises(litellm.exceptions.GuardrailRaisedException, match="LOCATION"):
        await send(guardrail(pii_entities_config={"PERSON": "MASK", "LOCATION": "MASK"}))
