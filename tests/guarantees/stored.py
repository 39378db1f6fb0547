"""Redis keys as JSON, which any version of Redis can take back."""

from base64 import b64decode, b64encode
from pathlib import Path

FIXTURES = Path(__file__).with_name("fixtures")


def dump_keys(redis):
    """Gives the commands that make every key again, with their arguments in base 64."""
    commands = []
    for key in sorted(redis.keys()):
        match redis.type(key):
            case b"string":
                command, values = "SET", [redis.get(key)]
            case b"list":
                command, values = "RPUSH", redis.lrange(key, 0, -1)
            case b"hash":
                command, values = (
                    "HSET",
                    [part for pair in redis.hgetall(key).items() for part in pair],
                )
            case b"zset":
                scored = redis.zrange(key, 0, -1, withscores=True, score_cast_func=bytes)
                command, values = (
                    "ZADD",
                    [part for member, score in scored for part in (score, member)],
                )
        commands.append([command, key.decode(), *(b64encode(each).decode() for each in values)])
    return commands


def load_keys(redis, commands):
    for command, key, *values in commands:
        redis.execute_command(command, key, *map(b64decode, values))
