#!/usr/bin/env bash
# Runs a command beside a real one-node Slurm on loopback, which lives only that long. Usage: tools/with_slurm.sh COMMAND...
set -euo pipefail
export PATH=$PATH:/usr/sbin
folder=$(mktemp -d)
daemons=()

stop() {
  timeout 10 scancel --user="$(id -un)" 2>/dev/null || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$folder"
}

free_port() {
  local port
  while port=$((20000 + RANDOM % 10000)); grep -qi ":$(printf %04X "$port") " /proc/net/tcp; do :; done
  echo "$port"
}

wait_until() {
  for _ in {1..300}; do
    "$@" && return
    sleep 0.1
  done
  echo "Slurm did not start:" >&2
  tail -n 20 "$folder"/*.log >&2
  exit 3
}

is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

host=$(hostname -s)
export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=bakewell
SlurmctldHost=$host(127.0.0.1)
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
AuthInfo=socket=$folder/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$host NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
trap stop EXIT

chmod 755 "$folder"
(umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")
munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
  --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" >"$folder/munged.log" 2>&1 &
daemons+=($!)
wait_until test -S "$folder/munge.socket"
slurmctld -D >"$folder/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N "$host" >"$folder/slurmd.log" 2>&1 &
daemons+=($!)
wait_until is_idle

"$@"
