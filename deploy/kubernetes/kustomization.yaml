apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - rooms.yaml

configMapGenerator:
  - name: chess-defaults
    # Visitors reach a pod only through an ingress, which has an address in the cluster.
    literals: ["CHESS_TRUSTED_PROXIES=10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16,fc00::/7"]

# Not for selectors or pods, or the service's requests would go to Redis too.
labels:
  - pairs:
      app.kubernetes.io/name: chess-service

# Set `newName` to where you pushed the image.
images:
  - name: chess-service
    newTag: 1.2.0
