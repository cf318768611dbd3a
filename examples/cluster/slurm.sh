#!/usr/bin/env bash
# Explores every app in a folder as a Slurm job array, and then merges the results into OUTPUT/all.
#
#     slurm.sh APPS OUTPUT JOBS [FLAGS OF EXPLORE...]
#
# It prints the id of the job that merges. All nodes need `hapscope` on their PATH, and must see both folders.
# Run it again to make up for whatever did not finish. SBATCH_TIMELIMIT and SBATCH_MEM_PER_NODE set each job's limits.
set -euo pipefail

apps=$1 output=$2 jobs=$3
shift 3
export SBATCH_TIMELIMIT=${SBATCH_TIMELIMIT:-30} SBATCH_MEM_PER_NODE=${SBATCH_MEM_PER_NODE:-4G}
mkdir -p "$output/logs"

array=$(sbatch --parsable --requeue --job-name hapscope --array "0-$((jobs - 1))" \
  --open-mode append --output "$output/logs/%a.log" /dev/stdin "$apps" "$output" "$jobs" "$@" <<'JOB'
#!/usr/bin/env bash
part=$2/parts/$SLURM_ARRAY_TASK_ID
hapscope explore --all "$1" --shard "$SLURM_ARRAY_TASK_ID/$3" -o "$part" --keep-finished --no-report "${@:4}"
# An app that fails or cannot be read is a result, and no failure of the job.
[ $? -le 4 ] && [ -d "$part" ]
JOB
)
sbatch --parsable --requeue --job-name hapscope-merge --dependency "afterany:${array%%;*}" --time "$((10 + jobs / 20))" \
  --output "$output/logs/merge.log" /dev/stdin "$output" <<'JOB'
#!/usr/bin/env bash
exec hapscope merge "$1/parts" -o "$1/all" --force
JOB
