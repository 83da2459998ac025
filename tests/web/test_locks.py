import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from shadowtable.store.locks import lock_named

THREADS = 4


def test_threads_that_ask_for_a_new_lock_at_once_all_get_the_same():
    together, usual = Barrier(THREADS), sys.getswitchinterval()

    def ask(_thread):
        got = []
        for burst in range(100):
            together.wait()
            got += [lock_named(f"table {burst} {each}") for each in range(50)]
        return got

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(THREADS) as threads:
            first, *others = threads.map(ask, range(THREADS))
    finally:
        sys.setswitchinterval(usual)
    assert all(each == first for each in others)
