"""What the engine and the bot workers agree on for a review: the task, and where its results go.

A review in progress is a hash in the broker. It has the match's record, and a field for each move
that has been judged, named by the move's position in the record.
"""

from cardhall_runtime.bot_tasks import QUEUE

REVIEW_TASK_NAME = "cardhall.review_move"
RECORD_FIELD = "record"
KEEP_SECONDS = 900


def review_key(review_id: str) -> str:
    return f"{QUEUE}:review:{review_id}"


def name_of_task(review_id: str, index: int) -> str:
    return f"review.{review_id}.{index}"
