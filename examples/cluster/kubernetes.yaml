# Explores every app in the folder `apps` of a shared volume, as 200 jobs of which 20 run at a time.
# Name an image that has `hapscope` on its PATH, and a volume that all nodes can write to.
# When it has ended, run `hapscope merge parts -o all` on that volume.
apiVersion: batch/v1
kind: Job
metadata:
  name: hapscope
spec:
  completionMode: Indexed
  completions: 200
  parallelism: 20
  # A job that keeps failing is given up, and the others go on.
  backoffLimitPerIndex: 1
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      # A lost node is not held against the job.
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
            status: "True"
  template:
    spec:
      restartPolicy: Never
      activeDeadlineSeconds: 1800
      containers:
        - name: explore
          image: YOUR-IMAGE
          workingDir: /campaign
          command:
            - sh
            - -c
            # The 200 is the number of completions. An app that fails or cannot be read is a result, and no failure of the job.
            - |
              part=parts/$JOB_COMPLETION_INDEX
              hapscope explore --all apps --shard "$JOB_COMPLETION_INDEX/200" -o "$part" --keep-finished --no-report
              [ $? -le 4 ] && [ -d "$part" ]
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 4Gi }
          volumeMounts:
            - { name: campaign, mountPath: /campaign }
      volumes:
        - name: campaign
          persistentVolumeClaim:
            claimName: hapscope-campaign
