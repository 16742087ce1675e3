"""The readers' only network code."""

from collections.abc import Iterator
from contextlib import contextmanager
from email.message import Message
from typing import Any, NamedTuple

import requests

from deskmate.errors import DeskmateError
from deskmate.library.readers import limits

WAIT_SECONDS = 20
REDIRECTS = 10


class Download(NamedTuple):
    data: bytes
    url: str  # after any redirects
    media_type: str
    charset: str | None


class _Session(requests.Session):
    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        return super().send(request, **{**options, "timeout": WAIT_SECONDS})


@contextmanager
def _connect() -> Iterator[requests.Session]:
    """Every request passes through here."""
    try:
        with _Session() as session:
            session.max_redirects = REDIRECTS
            yield session
    except requests.Timeout as error:
        raise DeskmateError(f"The site gave no answer in {WAIT_SECONDS} seconds.") from error
    except requests.TooManyRedirects as error:
        raise DeskmateError("The site redirects without end.") from error
    except requests.exceptions.SSLError as error:
        raise DeskmateError("A secure connection to the site could not be made.") from error
    except ValueError as error:
        raise DeskmateError("The address, or the site's answer, is not valid.") from error
    except requests.RequestException as error:
        raise DeskmateError(
            "The site could not be reached, or broke off. Check the address and the network."
        ) from error


def download(url: str) -> Download:
    with _connect() as session, session.get(url, stream=True, headers={"User-Agent": "Deskmate"}) as response:
        if not response.ok:
            raise DeskmateError(f"The site answered {response.status_code} {response.reason}.")
        if (length := response.headers.get("Content-Length", "")).isdecimal():
            limits.check_bytes(int(length), limits.DOWNLOAD_BYTES)
        data = bytearray()
        for chunk in response.iter_content(2**16):
            data += chunk
            limits.check_bytes(len(data), limits.DOWNLOAD_BYTES)
        header = Message()
        header["Content-Type"] = response.headers.get("Content-Type", "text/html")
        return Download(bytes(data), response.url, header.get_content_type(), header.get_content_charset())


def transcript(video_id: str) -> list[tuple[float, float, str]]:
    """The start, end and words of each caption of a YouTube video."""
    from xml.etree.ElementTree import ParseError

    import youtube_transcript_api as youtube

    with _connect() as session:
        try:
            tracks = list(youtube.YouTubeTranscriptApi(http_client=session).list(video_id))
            # Automatic captions tell which language is spoken. Written ones, listed first, are better.
            spoken = [track.language_code[:2] for track in tracks if track.is_generated] or ["en", "zh"]
            if not tracks:
                raise youtube.TranscriptsDisabled(video_id)
            captions = min(tracks, key=lambda track: track.language_code[:2] not in spoken).fetch()
        except youtube.TranscriptsDisabled as error:
            raise DeskmateError("The video has no transcript.") from error
        except (youtube.VideoUnavailable, youtube.VideoUnplayable, youtube.AgeRestricted) as error:
            raise DeskmateError("The video is private, restricted or gone.") from error
        except (youtube.YouTubeTranscriptApiException, ParseError, KeyError) as error:
            raise DeskmateError("YouTube did not give the transcript. Try later, or add a subtitle file.") from error
    return [(caption.start, caption.start + caption.duration, caption.text) for caption in captions]
