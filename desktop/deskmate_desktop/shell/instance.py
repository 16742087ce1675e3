"""One window for each data folder. A second launch knocks at the first and ends."""

import hashlib
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

KNOCK_MS = 2000


class Instance(QObject):
    """Knocks come by a local socket that only this user can open. It is no network port, and carries no data."""

    knocked = Signal()

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._name = f"deskmate-{hashlib.sha256(bytes(home.resolve())).hexdigest()[:16]}"
        self._lock = QLockFile(str(home / "window.lock"))
        self._lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
        self._server = QLocalServer(self, socketOptions=QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """Whether this is the first. If not, the first has been asked to come forward."""
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            socket = QLocalSocket()
            socket.connectToServer(self._name)
            socket.waitForConnected(KNOCK_MS)
            return False
        QLocalServer.removeServer(self._name)  # a crash leaves it behind
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        while connection := self._server.nextPendingConnection():
            connection.deleteLater()
        self.knocked.emit()
