"""The program of main.ts, in Python."""

import cdk8s_preprovisioned as pp
from cdk8s import Include
from example_platform import CisHardening, GpuPool, HouseRules, Site

app = pp.FleetApp()
HouseRules.enforce_on(app)

north = Site(app, "north", path="sites/north.yaml")
CisHardening(north, "cis")
gpus = GpuPool(north, "gpus", model="a100", hosts=north.inventory.group("gpu"))
gpus.pool.configure(kubelet_config=pp.KubeletConfig(max_pods=32))

[trainer] = Include(north.workload, "trainer", url="trainer.yaml").api_objects
gpus.run(trainer, 2)

app.synth()
