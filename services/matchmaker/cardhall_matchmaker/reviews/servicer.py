"""ReviewService."""

from dataclasses import dataclass

from cardhall.v1 import reviews_pb2 as pb
from cardhall_matchmaker.reviews.reviews import Reviews
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_text.languages import ENGLISH_TAG


@dataclass(frozen=True)
class ReviewServicer:
    auth: Authenticator
    reviews: Reviews

    async def review_match(
        self, request: pb.ReviewMatchRequest, call: Call
    ) -> pb.ReviewMatchResponse:
        stored = await self.reviews.find_or_start(request.table_id, await self.auth.player(call))
        response, tag = pb.ReviewMatchResponse(review=stored.review), call.language().tag
        for each in stored.judgements:
            response.review.moves.append(each.move)
            response.review.moves[-1].MergeFrom(each.words.get(tag, each.words[ENGLISH_TAG]))
        return response
