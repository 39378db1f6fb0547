from cardhall_engine.service import open_engine
from cardhall_engine.settings import EngineSettings
from cardhall_runtime.server import run_service

run_service(EngineSettings, open_engine)
