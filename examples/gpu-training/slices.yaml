# In the form of `kubectl get resourceslices -o yaml`, cut down to what the checks read.
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: gpu-1-gpu.nvidia.com
spec:
  driver: gpu.nvidia.com
  nodeName: gpu-1
  pool: { name: gpu-1, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: gpu-0
      attributes:
        productName: { string: NVIDIA A100-SXM4-80GB }
        cudaComputeCapability: { version: 8.0.0 }
        resource.kubernetes.io/pcieRoot: { string: pci0000:00 }
      capacity:
        memory: { value: 80Gi }
    - name: gpu-1
      attributes:
        productName: { string: NVIDIA A100-SXM4-80GB }
        cudaComputeCapability: { version: 8.0.0 }
        resource.kubernetes.io/pcieRoot: { string: pci0000:00 }
      capacity:
        memory: { value: 80Gi }
