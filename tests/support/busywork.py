"""Work that another process can import, which a test module's own functions are not."""

import os
import time


def with_process(number):
    time.sleep(0.01)
    return number, os.getpid()


def dying_unless_in(process, sign, number):
    if os.getpid() != process:
        sign.touch()
        os._exit(1)
    return with_process(number)[0]


def failing_with(kind, *arguments):
    raise kind(*arguments)
