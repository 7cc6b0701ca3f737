import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_apart(coroutine):
    """As `asyncio.run`, which fails in the main thread once Playwright has its loop there."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
