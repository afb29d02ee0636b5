# A stand-in for a real tool: a busybox web server that serves the copied ConfigMap, one file a key.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dashboard
spec:
  selector:
    matchLabels: { app: dashboard }
  template:
    metadata:
      labels: { app: dashboard }
    spec:
      terminationGracePeriodSeconds: 0
      containers:
        - name: web
          image: local.test/box:1
          command: [httpd, -f, -p, '8080', -h, /config]
          readinessProbe:
            httpGet: { path: /REGION, port: 8080 }
            periodSeconds: 2
          volumeMounts:
            - { name: config, mountPath: /config }
      volumes:
        - name: config
          configMap: { name: ibmcloud-config }
---
apiVersion: v1
kind: Service
metadata:
  name: dashboard
spec:
  selector: { app: dashboard }
  ports:
    - { port: 80, targetPort: 8080 }
