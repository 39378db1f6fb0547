from cardhall_matchmaker.service import open_matchmaker
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.server import run_service

if __name__ == "__main__":
    run_service(MatchmakerSettings, open_matchmaker)
