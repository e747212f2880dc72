import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

WARM_UPS, SAMPLES = 3, 21
#: A slow job stops being sampled once it has taken this long.
BUDGET_SECONDS = 4.0
CONNECTIONS, RATE_SECONDS = 8, 4.0


def once(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def median(job: Callable[[], object]) -> float:
    for _ in range(WARM_UPS):
        job()
    samples: list[float] = []
    while len(samples) < SAMPLES and sum(samples) < BUDGET_SECONDS:
        samples.append(once(job))
    return statistics.median(samples)


def seconds_per_request(requests: Sequence[Callable[[], object]]) -> float:
    """With each request repeated on a thread of its own. The inverse is the rate."""
    end = time.perf_counter() + RATE_SECONDS

    def repeat(request: Callable[[], object]) -> int:
        count = 0
        while time.perf_counter() < end:
            request()
            count += 1
        return count

    with ThreadPoolExecutor(len(requests)) as pool:
        return RATE_SECONDS / sum(pool.map(repeat, requests))
