"""Going over the player's moves in a finished match."""

from collections.abc import Callable

from cardhall._link import Caller
from cardhall.v1 import reviews_pb2 as pb

_POLL_SECONDS = 0.5


class ReviewCalls(Caller):
    async def review(
        self, table_id: str, on_progress: Callable[[pb.Review], object] | None = None
    ) -> pb.Review:
        """The review of the player's moves in a match that has ended. It waits until that is made.

        Meanwhile `on_progress` is given the unfinished review, which has `done` and `total`.
        """
        while not (review := await self.start_review(table_id)).ready:
            if on_progress:
                on_progress(review)
            await self._link.transport.sleep(_POLL_SECONDS)
        return review

    async def start_review(self, table_id: str) -> pb.Review:
        """The review as it stands, `ready` or not. Asking again starts nothing new."""
        request = pb.ReviewMatchRequest(table_id=table_id)
        return (await self._call(request, pb.ReviewMatchResponse)).review
