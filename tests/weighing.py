"""Crawls a seat's pages, a few of each kind, to find how heavy they are."""

import re
from collections import Counter
from html import unescape
from urllib.parse import parse_qs, urlsplit

MOST_BYTES = 150_000

# A parser would take longer than the server does.
_LINK = re.compile(r'<(?:a|link) [^>]*?href="(/seat/\w+/(?:page/|faces\.css|\?)[^"#]*)')


def kind_of(url):
    """Pages of one kind differ only in whom or what they are about."""
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    names = sorted(query.keys() - {"_next", "_verb"})
    return " ".join([parts.path.rpartition("/")[2] or "home", *query.get("_verb", ()), *names])


def weights(get, base, each=2, skip=()):
    """The bytes of each page, by address. `get` gives the text at an address."""
    found, tried, queue = {}, Counter(), [f"{base}/"]
    for url in queue:
        is_wanted = url not in found and not any(part in url for part in skip)
        if is_wanted and tried[kind := kind_of(url)] < each:
            tried[kind] += 1
            html = get(url)
            found[url] = len(html.encode())
            queue += map(unescape, dict.fromkeys(_LINK.findall(html)))
    return found
