from cardhall_bots.learning.command import app

app(prog_name="python -m cardhall_bots.learning")
