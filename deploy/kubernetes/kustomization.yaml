apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml

labels:
  - pairs:
      app.kubernetes.io/name: chess-service
    includeSelectors: true

# Set `newName` to where you pushed the image.
images:
  - name: chess-service
    newTag: 1.0.0
