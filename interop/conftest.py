from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from collector import Collector


@pytest.fixture(scope="module")
def start_collector(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., Collector]]:
    """Give a function that starts a Collector with the given pii_api settings, until the module ends."""
    with ExitStack() as started:

        def start(*args: Any, **kwargs: Any) -> Collector:
            collector = Collector(tmp_path_factory.mktemp("collector"), *args, **kwargs)
            started.callback(collector.stop)
            return collector

        yield start
