"""A TCP proxy on loopback, whose lines fail when a test says so."""

import socket
import time
from contextlib import suppress
from threading import Thread


class Proxy:
    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.lines, self.fault = self.listener.getsockname()[1], [], None
        self.delay = 0  # Seconds, each way.
        Thread(target=self._accept, args=[port], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for each in (self.listener, *(end for line in self.lines for end in (line.near, line.far))):
            _hang_up(each)
            each.close()

    @property
    def bytes_answered(self):
        return sum(line.answered for line in self.lines)

    def break_at(self, word, *, arrives):
        """The next line to carry this word breaks: just before it arrives, or just before its answer does."""
        self.fault = word, arrives

    def drop(self):
        """Every line breaks. New ones can be made."""
        for line in self.lines:
            _hang_up(line.near)

    def silence(self, word):
        """The lines that have carried this word stay open and carry nothing more. Returns how many."""
        lines = [line for line in self.lines if word in line.carried and not line.silent]
        for line in lines:
            line.silent = True
        return len(lines)

    def _accept(self, port):
        with suppress(OSError):
            while True:
                self.lines.append(_Line(self, self.listener.accept()[0], port))


class _Line:
    def __init__(self, proxy, near, port):
        self.proxy, self.near, self.far = proxy, near, socket.create_connection(("127.0.0.1", port))
        self.carried, self.answered, self.silent, self.doomed = b"", 0, False, False
        for source, sink, passes in ((near, self.far, self._asks), (self.far, near, self._answers)):
            Thread(target=self._pump, args=[source, sink, passes], daemon=True).start()

    def _pump(self, source, sink, passes):
        with suppress(OSError):
            while (data := source.recv(65536)) and passes(data):
                time.sleep(self.proxy.delay)
                if not self.silent:
                    sink.sendall(data)
        _hang_up(source)
        _hang_up(sink)

    def _asks(self, data):
        self.carried += data
        if self.proxy.fault and self.proxy.fault[0] in data:
            (_word, arrives), self.proxy.fault, self.doomed = self.proxy.fault, None, True
            return arrives
        return True

    def _answers(self, data):
        self.answered += len(data)
        return not self.doomed


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
