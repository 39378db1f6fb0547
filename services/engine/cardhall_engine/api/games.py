"""GameService."""

from cardhall.v1 import games_pb2 as pb
from cardhall_engine.api.paging import page_of
from cardhall_games.registry import all_games, find_game
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_wire.games import game_to_wire


class GameServicer:
    def __init__(self, auth: Authenticator) -> None:
        self._auth = auth

    async def list_games(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        self._auth.anonymous(call)
        games = all_games()
        page, token = page_of(len(games), request.page_size, request.page_token, of="games")
        listed = [game_to_wire(game, call.language()) for game in games[page]]
        return pb.ListGamesResponse(games=listed, next_page_token=token)

    async def get_game(self, request: pb.GetGameRequest, call: Call) -> pb.GetGameResponse:
        self._auth.anonymous(call)
        game = find_game(request.game)
        language = call.language()
        page = language.say_page(game.rules_page)
        return pb.GetGameResponse(game=game_to_wire(game, language), rules_page=page)
