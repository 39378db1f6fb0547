from cardhall_bots.arena.command import app

if __name__ == "__main__":
    app(prog_name="python -m cardhall_bots.arena")
