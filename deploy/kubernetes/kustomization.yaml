apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - rooms.yaml

# Not for selectors or pods, or the service's requests would go to Redis too.
labels:
  - pairs:
      app.kubernetes.io/name: chess-service

# Set `newName` to where you pushed the image.
images:
  - name: chess-service
    newTag: 1.1.0
