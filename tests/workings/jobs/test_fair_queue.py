import threading

from workings.jobs.fair_queue import FairQueue


def test_one_owners_backlog_does_not_keep_the_others_waiting():
    queue, go, order = FairQueue(1), threading.Event(), []
    queue.submit("first", go.wait)
    runs = [queue.submit(owner, lambda owner=owner: order.append(owner)) for owner in "aaaabbc"]
    go.set()
    for each in runs:
        each.result(30)
    queue.close()
    assert "".join(order) == "abcabaa"


def test_an_owner_has_one_thread_and_goes_on_after_an_error():
    queue, go = FairQueue(2), threading.Event()
    held = [queue.submit("a", go.wait), queue.submit("a", lambda: 1 / 0), queue.submit("a", go.wait)]
    queue.submit("b", go.is_set).result(30)
    assert not any(each.done() for each in held)
    go.set()
    assert [type(each.exception(30)) for each in held] == [type(None), ZeroDivisionError, type(None)]
    queue.close()
