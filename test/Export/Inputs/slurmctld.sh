#!/usr/bin/env bash
# Has slurmctld load the topology.conf of the current folder, and prints what it made of it.
# usage: unshare --net --uts slurmctld.sh NODES COUNT
# Authentication is off, so it must run in a network namespace with nothing but loopback.
set -euo pipefail

[[ $(ip -o link | wc -l) == "$(ip -o link | grep -c 'state DOWN')" ]]
hostname localhost
ip link set lo up
# With 127.0.0.1 alone, Slurm's address look-ups fail and are retried for minutes.
ip addr add 127.0.0.2/8 dev lo

mkdir state
export SLURM_CONF=$PWD/slurm.conf
cat >slurm.conf <<END
ClusterName=t
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
AuthType=auth/none
CredType=cred/none
MailProg=/bin/true
StateSaveLocation=$PWD/state
SlurmctldPidFile=$PWD/pid
SelectType=select/cons_tres
TopologyPlugin=topology/tree
NodeName=$1 NodeAddr=$(printf '127.0.0.1\n%.0s' $(seq "$2") | paste -sd,) CPUs=1
PartitionName=p Nodes=ALL Default=YES
END

timeout -s KILL 120 slurmctld -D -i >log 2>&1 &
controller=$!
trap 'kill "$controller"; wait "$controller" || true' EXIT
until ss -ltn | grep -q 16817; do
  kill -0 "$controller"
  sleep 0.1
done
timeout 60 scontrol show topology
