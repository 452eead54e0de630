"""The fleet of fleet.js, in Python. Prints the seconds from its first construct to its last file."""

import sys
import time

import cdk8s_preprovisioned as pp

start = time.perf_counter()
inventory = pp.Inventory.from_file("hosts.ini")
app = pp.FleetApp(outdir=sys.argv[1])
for index in range(int(sys.argv[2])):
    name = f"c{index}"
    stack = pp.PreprovisionedClusterStack(
        app,
        name,
        kubernetes_version="1.34.3",
        endpoint=pp.ControlPlaneEndpoint.load_balancer(f"api.{name}.example.com"),
        control_plane=pp.ControlPlaneOptions(hosts=inventory.group(f"{name}_control")),
    )
    stack.add_worker_pool("general", hosts=inventory.group(f"{name}_general"), spares=1)
    stack.add_worker_pool("gpu", hosts=inventory.group(f"{name}_gpu"), node_labels={"accelerator": "a100"})
app.synth()
print(time.perf_counter() - start)
