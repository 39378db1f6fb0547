"""Refuses new tables while the servers are overloaded, so that running ones go on."""

from dataclasses import dataclass

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.calls import Call
from cardhall_runtime.overload import OVERLOADED_HEADER, OverloadMonitor


@dataclass(frozen=True)
class Admission:
    monitor: OverloadMonitor

    def check(self, call: Call) -> None:
        """Call this only for a new request: a retry must get what its first try made."""
        if self.monitor.is_overloaded or call.header(OVERLOADED_HEADER):
            raise Reason.SERVER_BUSY(
                "the server is too busy for a new table: running matches carry on, "
                "so try again in a minute",
                retry_after=60,
            )
