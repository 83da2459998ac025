"""Commands and drawings go one by one, but none waits for a slow one."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from shadowtable.web.queueing import Queue


def test_a_job_waits_for_the_one_ahead_even_if_that_fails():
    in_turn = Queue(patience=60).in_turn
    with ThreadPoolExecutor(1) as other:
        with pytest.raises(ValueError, match="refused"), in_turn():
            second = other.submit(in_turn()(lambda: "done"))
            assert not wait([second], timeout=0.05).done
            raise ValueError("refused")
        assert second.result(30) == "done"


def test_jobs_go_on_beside_one_that_is_slow():
    in_turn = Queue(patience=0.01).in_turn
    with ThreadPoolExecutor(3) as others, in_turn():
        assert list(others.map(in_turn()(abs), [-1, -2, -3], timeout=30)) == [1, 2, 3]
