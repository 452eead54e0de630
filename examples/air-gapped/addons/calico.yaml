# Calico's operator reads this. Put its own manifests, from the Calico release that you mirror, in this folder too.
apiVersion: operator.tigera.io/v1
kind: Installation
metadata:
  name: default
spec:
  registry: registry.example.com/
  calicoNetwork:
    ipPools:
      - cidr: 172.16.0.0/16
        encapsulation: VXLAN
