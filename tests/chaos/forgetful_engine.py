"""An engine that is broken on purpose: now and then it acknowledges a move and doesn't store it."""

import itertools
import runpy

from cardhall_engine.storage import Storage

_commit, _moves = Storage.commit, itertools.count(1)


async def _forgetful_commit(self, before, change, request, outcome):
    if change.moves and not change.table.has_ended and next(_moves) % 7 == 0:
        return True
    return await _commit(self, before, change, request, outcome)


Storage.commit = _forgetful_commit
runpy.run_module("cardhall_engine")
