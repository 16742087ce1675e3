"""One HTTP attempt, through the `openai` library.

It runs as a task on a thread of its own: only a task can be cancelled wherever it waits, and the server stops
working only when the connection closes.
"""

import asyncio
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

import httpx2
import openai

from .failures import IN_STREAM, Failures, RemoteError
from .pieces import dig
from .server import Server

Json = dict[str, Any]
CONNECT_SECONDS = 10.0
POLL = 0.05


class Attempt:
    """Posts `body` to `url`, or gets `url` if the body is empty."""

    def __init__(self, server: Server, key: str, url: str, body: Json) -> None:
        self._server = server
        self._key = key
        self._url = url
        self._body = body
        self._failures = Failures(server, key)
        self._arrivals: SimpleQueue[Json | Exception | None] = SimpleQueue()
        self._abandoned = Event()
        self._answered = False

    def objects(self, heed: Callable[[], None], is_progress: Callable[[Json], bool]) -> Generator[Json, None, None]:
        """Each JSON object of the answer. Those that only keep the line open do not put off the timeout.

        `heed` is called often, and ends the attempt by raising.
        """
        Thread(target=lambda: asyncio.run(self._watch()), name="remote request", daemon=True).start()
        deadline = time.monotonic() + self._server.timeout
        try:
            while True:
                heed()
                if time.monotonic() > deadline:
                    raise self._failures.named("stalled")
                try:
                    arrival = self._arrivals.get(timeout=POLL)
                except Empty:
                    continue
                if arrival is None:
                    return
                if isinstance(arrival, Exception):
                    raise arrival
                yield arrival
                if is_progress(arrival):
                    deadline = time.monotonic() + self._server.timeout
        finally:
            self._abandoned.set()

    async def _watch(self) -> None:
        task = asyncio.create_task(self._exchange())
        while not task.done() and not self._abandoned.is_set():
            await asyncio.wait([task], timeout=POLL)
        task.cancel()
        try:
            with suppress(asyncio.CancelledError):
                await task
        except Exception as error:
            self._arrivals.put(self._explain(error))
        self._arrivals.put(None)

    async def _exchange(self) -> None:
        http = httpx2.AsyncClient(
            follow_redirects=False,
            trust_env=not self._server.on_this_computer,  # A proxy's localhost is not ours.
            event_hooks={"request": [self._address]},
        )
        timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)
        async with openai.AsyncOpenAI(
            api_key="unused", base_url=self._server.url, http_client=http, max_retries=0, timeout=timeout
        ) as client:
            if not self._body:
                self._take(await client.get(self._url, cast_to=object))
                return
            stream = await client.post(
                self._url, cast_to=object, body=self._body, stream=True, stream_cls=openai.AsyncStream[object]
            )
            self._answered = True
            async with stream:
                if "event-stream" in stream.response.headers.get("content-type", ""):
                    async for chunk in stream:
                        self._take(chunk)
                else:  # Some gateways answer in one piece, whatever was asked.
                    await stream.response.aread()
                    self._take(stream.response.json())

    async def _address(self, request: httpx2.Request) -> None:
        """Replaces the library's headers, which describe this computer and carry what OPENAI_* variables hold."""
        headers = {"Host": request.url.netloc.decode(), "Accept": "application/json", "User-Agent": "Deskmate"}
        if self._body:
            headers |= {"Content-Type": "application/json", "Content-Length": str(len(request.content))}
        if not self._body and (own := self._server.dialect.listing_headers):
            headers |= {name: value.format(key=self._key) for name, value in own.items()}
        elif self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        request.headers = httpx2.Headers(headers)

    def _take(self, value: object) -> None:
        if isinstance(value, list) and dig(value, 0, "error"):
            raise self._failures.answered(IN_STREAM, value)
        if not isinstance(value, dict):
            raise self._failures.named("address")
        if value.get("error"):
            raise self._failures.answered(IN_STREAM, value["error"])
        self._arrivals.put(value)

    def _explain(self, error: Exception) -> Exception:
        if isinstance(error, RemoteError):
            return error
        if isinstance(error, openai.APIStatusError):
            return self._failures.answered(error.status_code, error.body, _retry_after(error.response))
        if isinstance(error, openai.APIConnectionError | httpx2.HTTPError | httpx2.InvalidURL | OSError):
            return self._failures.named("cut") if self._answered else self._failures.named("connection", _root(error))
        if isinstance(error, openai.APIError):
            return self._failures.answered(IN_STREAM, error.body)
        if isinstance(error, ValueError):  # not JSON
            return self._failures.named("address")
        return error


def _retry_after(response: httpx2.Response) -> float | None:
    try:
        return float(response.headers.get("retry-after", ""))
    except ValueError:
        return None


def _root(error: BaseException) -> str:
    """The system's own words, such as for a refused connection or a bad certificate."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    if isinstance(error, ConnectionRefusedError):
        return "connection refused"
    return "no answer" if isinstance(error, TimeoutError | asyncio.CancelledError) else str(error)
