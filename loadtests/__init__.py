"""Load tests and benchmarks. Only here is python-chess used: as the referee, and as the peer."""
