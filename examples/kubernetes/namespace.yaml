---
# The pods wait for the Secret "passwords".  See docs/deploying.md.
apiVersion: v1
kind: Namespace
metadata:
  name: pprof
  labels:
    pod-security.kubernetes.io/enforce: restricted
