"""A room through real nginx, on two replicas that share Redis."""

from contextlib import ExitStack, suppress
from http.client import IncompleteRead

from support.rooms import Table, cluster, needs_cluster
from support.servers import wait_for


@needs_cluster
def test_a_timed_game_is_played_to_mate_although_a_replica_is_killed(tmp_path):
    with cluster(tmp_path) as running, ExitStack() as stack:
        table = Table(running.proxy, clock={"initial_s": 300, "increment_s": 2})
        streams = [stack.enter_context(table.events()) for _ in range(2)]
        for replica in running.replicas:  # nginx gives the second stream to the idle one
            assert b"\nchess_room_streams 1.0\n" in replica.get("/metrics").body
        assert [next(each)["version"] for each in streams] == [2, 2]
        for move in ("f3", "e5"):
            version = table.play(move)["version"]
            assert [next(each)["version"] for each in streams] == [version, version]

        running.kill(0)
        version = table.play("g4")["version"]
        heard = []
        for each in streams:
            with suppress(IncompleteRead, StopIteration):
                heard.append(next(each)["version"])
        assert heard == [version]
        with table.events() as reconnected:
            assert next(reconnected)["clock"]["running"] == "black"
            room = table.play("Qh4")
            assert next(reconnected) == room
        assert room["status"]["termination"] == "checkmate"

        running.redis.kill()
        assert table.move("Qh4", 3).json["code"] == "busy"
        assert running.proxy.post("/v1/move", move="e4").status == 200
        running.redis.start()
        assert table.move("Qh4", 3).json["room"] == room

        wait_for(lambda: any(each["status"] == "503" for each in running.proxy.log_entries()))
        logs = "".join(each.log_path.read_text() for each in [running.proxy, *running.replicas])
        assert not any(seat in logs for seat in table.seats)
