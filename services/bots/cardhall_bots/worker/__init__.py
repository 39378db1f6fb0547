"""The Celery worker that makes bots' moves: `python -m cardhall_bots.worker`."""
