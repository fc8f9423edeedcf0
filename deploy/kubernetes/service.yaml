apiVersion: v1
kind: Service
metadata:
  name: chess-service
spec:
  selector:
    app.kubernetes.io/name: chess-service
  ports:
    - name: http
      port: 80
      targetPort: http
      appProtocol: http
