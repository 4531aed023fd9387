"""Paths and URLs, and what may be shown or stored of a URL, which can hold a password or a signature."""

import os
import re
from hashlib import sha256
from urllib.parse import unquote

from pdfcore._patterns import LazyPattern
from pdfcore._platform import path_of_file_url, with_slashes

_URL = LazyPattern(r"(\w+::)*[a-z][a-z0-9+]+://", re.IGNORECASE)
# fsspec chains file systems with "::". Any other "::" is part of a name, unless it leads from an archive to a path.
_CHAINING = LazyPattern(r"::(?=(?:\w+::)*[a-z][a-z0-9+]+://)")
_ARCHIVES = ("zip://", "tar://", "libarchive://", "reference://")
_LINK = LazyPattern(r"(?P<scheme>[\w+]+)://(?:(?P<user>[^/@:]*)(?::(?P<password>[^/]*))?@)?(?P<rest>.*)", re.DOTALL)
_WEB = ("http", "https")
_NO_LOGIN = ("git", "github")  # their "a:b@" names a repository
_URL_IN_TEXT = LazyPattern(r"\b[a-z][a-z0-9+]+://[^\s'\"<>]+")
_MARK = LazyPattern(r"\?(~[0-9a-f]{16})(?=$|::)")
_SHORTEST_SECRET = 6  # characters; a shorter value, as in "page=1", would be found all over a message

# The parameters by which a signed URL is known, and all those that its signer adds. They do not choose the document.
_SIGNATURES = [
    ({"x-amz-signature"}, re.compile(r"x-amz-.*")),
    ({"x-goog-signature"}, re.compile(r"x-goog-.*")),
    ({"signature", "awsaccesskeyid"}, re.compile(r"signature|awsaccesskeyid|expires|x-amz-security-token")),
    ({"signature", "googleaccessid"}, re.compile(r"signature|googleaccessid|expires")),
    ({"signature", "key-pair-id"}, re.compile(r"signature|key-pair-id|expires|policy")),
    ({"sig", "sv"}, re.compile(r"sig|s[veiprst]|spr|sip|srt|sdd|ses|sk(oid|tid|[tesv])")),
]


def is_url(address: str) -> bool:
    return _URL.match(address) is not None


def address_of(place: str | os.PathLike[str]) -> str:
    """A URL or a whole path with slashes, which means the same to a worker that runs in another folder."""
    address = os.fspath(place)
    if start := _URL.match(address.lstrip()):
        address = start[0].lower() + address.lstrip()[start.end() :]
    if address.startswith("file://"):
        address = path_of_file_url(address)
    return address if is_url(address) else with_slashes(os.path.abspath(address))


def real_address(place: str | os.PathLike[str]) -> str:
    """Resolves links, so that all names of one folder give the same address."""
    address = address_of(place)
    return address.rstrip("/") if is_url(address) else os.path.realpath(address)


def links_of(url: str) -> list[str]:
    """Splits a chain such as ``zip://a.pdf::s3://bucket/a.zip``. A URL that is no chain is one link."""
    *outer, last = _CHAINING.split(url)
    return outer + (last.rsplit("::", 1) if last.startswith(_ARCHIVES) else [last])


def public_address(address: str) -> str:
    """A path or URL as a manifest has it in ``source``: without a password or a signature.

    Any part of a web address's query may be a key, so what is left of it, and the user's name, become a hash.
    Addresses of different documents so stay different, and one that was signed anew stays the same.
    """
    return "::".join(map(_public_link, links_of(address))) if is_url(address) else address


def _public_link(link: str) -> str:
    parts = _LINK.fullmatch(link)
    if not parts or parts["scheme"] in _NO_LOGIN:
        return link
    scheme, user, rest = parts["scheme"], parts["user"], parts["rest"]
    if scheme not in _WEB:  # "?" and "#" may be part of a key
        place, _, query = rest.partition("?")
        if (unsigned := _unsigned(query)) != query:
            rest = f"{place}?{unsigned}" if unsigned else place
        return f"{scheme}://{user}@{rest}" if user else f"{scheme}://{rest}"
    if user and "?" in user:  # the "@" is in a query that follows the host
        user, rest = None, link.partition("://")[2]
    place, _, query = rest.partition("#")[0].partition("?")
    if user or ((query := _unsigned(query)) and not _MARK.fullmatch(f"?{query}")):
        query = "~" + sha256(os.fsencode(f"{user or ''}@{_unsigned(query)}")).hexdigest()[:16]
    return f"{scheme}://{place}?{query}" if query else f"{scheme}://{place}"


def _unsigned(query: str) -> str:
    parameters = [(parameter.partition("=")[0].lower(), parameter) for parameter in query.split("&")]
    names = {name for name, _ in parameters}
    added = [pattern for known_by, pattern in _SIGNATURES if known_by <= names]
    return "&".join(whole for name, whole in parameters if not any(pattern.fullmatch(name) for pattern in added))


def plain_address(address: str) -> str:
    """The public address without its hash, so that it ends in the file's name."""
    return _MARK.sub("", public_address(address)) if is_url(address) else address


def as_path(source: str) -> str:
    """Makes names of folders and a file, with slashes between them, of a public address or the end of one."""
    return _MARK.sub(r"\1", source).replace("://", "/").lstrip("/")


def without_secrets(message: str, url: str) -> str:
    """Takes out of a message what is not public of `url`, and of any other URL, as that of a redirect."""
    public = plain_address(url)
    message = _URL_IN_TEXT.sub(lambda found: plain_address(found[0]), message.replace(url, public))
    for link in links_of(url):
        parts = _LINK.fullmatch(link)
        login = [parts["user"] or "", parts["password"] or ""] if parts else []
        values = [parameter.split("=", 1)[-1] for parameter in link.partition("?")[2].split("&")]
        for secret in login + values:
            if len(secret) >= _SHORTEST_SECRET and secret not in public:
                message = message.replace(secret, "...").replace(unquote(secret), "...")
    return message
