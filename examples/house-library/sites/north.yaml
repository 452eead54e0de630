kubernetesVersion: 1.34.3
virtualIp: 192.0.2.10
networkInterface: eth0
inventory: north.ini
cni: calico.yaml
installed: north-installed.yaml
pools:
  general: [rack1, rack2]
