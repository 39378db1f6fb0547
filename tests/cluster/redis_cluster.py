"""A real Redis Cluster on loopback: three primaries, each with a replica."""

from contextlib import ExitStack, contextmanager

from tests.support.ports import free_port
from tests.support.processes import RedisServer
from tests.support.waiting import wait_until

_SLOTS = ((0, 5460), (5461, 10922), (10923, 16383))
_FLAGS = (
    *("--cluster-enabled", "yes", "--cluster-node-timeout", 1500),
    *("--cluster-replica-validity-factor", 0, "--repl-diskless-sync-delay", 0),
)


class Node(RedisServer):
    def __init__(self, name, folder):
        self.bus_port = free_port()
        super().__init__(name, folder, *_FLAGS, "--cluster-port", self.bus_port)

    def cluster(self, *command):
        return self.client.execute_command("CLUSTER", *command).decode()

    def replication(self):
        return self.client.info("replication")

    def sees_a_whole_cluster(self):
        replicas = self.cluster("NODES").count("slave")
        return "cluster_state:ok" in self.cluster("INFO") and replicas == len(_SLOTS)


class Shard:
    def __init__(self, *nodes):
        self.nodes = nodes

    def is_replicating(self):
        return any(node.replication().get("master_link_status") == "up" for node in self.nodes)

    def kill_primary(self):
        """Its replica first gets all that was written so far: without that, Redis may lose it."""
        primary, replica = sorted(self.nodes, key=lambda node: node.replication()["role"])
        written = primary.replication()["master_repl_offset"]
        wait_until(lambda: replica.replication()["master_repl_offset"] >= written, "the replica")
        primary.kill()


@contextmanager
def redis_cluster(folder):
    """Gives its shards."""
    with ExitStack() as stack:
        nodes = [stack.enter_context(Node(f"node-{n}", folder)) for n in range(2 * len(_SLOTS))]
        shards = [Shard(*pair) for pair in zip(nodes[::2], nodes[1::2], strict=True)]
        for epoch, (shard, slots) in enumerate(zip(shards, _SLOTS, strict=True), 1):
            shard.nodes[0].cluster("ADDSLOTSRANGE", *slots)
            shard.nodes[0].cluster("SET-CONFIG-EPOCH", epoch)
        for number, node in enumerate(nodes):
            for other in nodes[:number]:
                node.cluster("MEET", "127.0.0.1", other.port, other.bus_port)
        for shard in shards:
            _replicate(*shard.nodes)
        wait_until(lambda: all(node.sees_a_whole_cluster() for node in nodes), "the cluster")
        wait_until(lambda: all(shard.is_replicating() for shard in shards), "the replicas")
        yield shards


def _replicate(primary, replica):
    primary_id = primary.cluster("MYID")
    wait_until(lambda: primary_id in replica.cluster("NODES"), "the nodes to meet")
    replica.cluster("REPLICATE", primary_id)
