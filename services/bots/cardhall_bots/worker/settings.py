"""A worker's settings. It has no secret but the broker's password."""

from pydantic import Field, FilePath, field_validator

from cardhall_runtime.settings import BrokerUrl, ProcessSettings


class WorkerSettings(ProcessSettings):
    broker_url: BrokerUrl = Field(description="The Redis that carries bots' turns to workers.")
    engine_address: str = Field(description="Where to send moves: HOST:PORT, or any gRPC target.")
    engine_tls: bool = Field(False, description="Use TLS to it, trusting the usual authorities.")
    engine_ca: FilePath | None = Field(
        None, description="Use TLS to it, trusting the authorities in this PEM file."
    )
    worker_processes: int | None = Field(
        None, gt=0, le=256, description="How many bots think at once; one for each CPU if unset."
    )
    bot_think_seconds: float = Field(
        20, ge=1, le=600, description="A bot that thinks for longer gets the out-of-time move."
    )

    @field_validator("engine_ca")
    @classmethod
    def _holds_a_certificate(cls, path: FilePath | None) -> FilePath | None:
        if path and b"-----BEGIN CERTIFICATE-----" not in path.read_bytes():
            raise ValueError("holds no certificate in PEM form")
        return path
