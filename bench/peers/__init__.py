"""The open solvers that nacre is timed against."""

from bench.peers.calculix import CALCULIX
from bench.peers.code_aster import CODE_ASTER
from bench.peers.opensees import OPENSEES

PEERS = {peer.name: peer for peer in (OPENSEES, CALCULIX, CODE_ASTER)}
