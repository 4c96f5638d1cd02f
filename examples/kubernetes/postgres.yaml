---
apiVersion: v1
kind: Service
metadata:
  name: postgres
  namespace: pprof
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: postgres}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
  namespace: pprof
spec:
  serviceName: postgres
  selector:
    matchLabels: {app.kubernetes.io/name: postgres}
  template:
    metadata:
      labels: {app.kubernetes.io/name: postgres}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 120
      securityContext:
        # The image's user "postgres".
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: registry.example/pprof:1.2
          env:
            - {name: POSTGRES_DB, value: profiles}
          envFrom:
            - secretRef: {name: passwords}
          ports:
            - {name: postgres, containerPort: 5432}
          # Over TCP, which is closed until init.sql has run.  No liveness probe, which could cut a recovery short.
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1]
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            # The image of 18 keeps its data under this.
            # Those before it need /var/lib/postgresql/data, and PGDATA below that.
            - {name: data, mountPath: /var/lib/postgresql}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - {name: socket, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - {name: shm, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 50Gi}
