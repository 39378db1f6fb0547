"""An engine that is broken on purpose: now and then it acknowledges a move and doesn't store it."""

import itertools
import runpy

from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.model import MovedBy

_commit, _moves = TableStore.commit, itertools.count(1)


async def _forgetful_commit(self, before, change, request, outcome):
    by_a_player = any(played.by is MovedBy.PLAYER for played in change.moves)
    if by_a_player and not change.table.has_ended and next(_moves) % 5 == 0:
        return True
    return await _commit(self, before, change, request, outcome)


TableStore.commit = _forgetful_commit
runpy.run_module("cardhall_engine")
