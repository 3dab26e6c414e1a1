import os

# Before numba is imported. Servers and commands that the tests start inherit it.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=20, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
