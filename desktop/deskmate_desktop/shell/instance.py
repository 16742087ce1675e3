"""One window for each data folder. A second launch knocks at the first and ends."""

import hashlib
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

KNOCK_MS = 2000


class Instance(QObject):
    """Knocks come by local sockets that only this user can open. They are no network ports, and carry no data."""

    knocked = Signal(bool)  # whether for quick ask, which has a socket of its own

    def __init__(self, home: Path) -> None:
        super().__init__()
        name = f"deskmate-{hashlib.sha256(bytes(home.resolve())).hexdigest()[:16]}"
        self._names = {False: name, True: f"{name}-quick"}
        self._lock = QLockFile(str(home / "window.lock"))
        self._lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
        private = QLocalServer.SocketOption.UserAccessOption
        self._servers = {quick: QLocalServer(self, socketOptions=private) for quick in self._names}
        for server in self._servers.values():
            server.newConnection.connect(self._answer)

    def claim(self, *, quick: bool = False) -> bool:
        """Whether this is the first. If not, the first has been asked to come forward, or to open quick ask."""
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            socket = QLocalSocket()
            socket.connectToServer(self._names[quick])
            socket.waitForConnected(KNOCK_MS)
            return False
        for purpose, name in self._names.items():
            QLocalServer.removeServer(name)  # a crash leaves it behind
            self._servers[purpose].listen(name)
        return True

    def release(self) -> None:
        for server in self._servers.values():
            server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        for quick, server in self._servers.items():
            while connection := server.nextPendingConnection():
                connection.deleteLater()
                self.knocked.emit(quick)
