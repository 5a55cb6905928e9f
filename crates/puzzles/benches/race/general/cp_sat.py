"""Solves a model of the benchmark with CP-SAT on one thread: cp_sat.py MODEL SECONDS."""

import json
import sys
import time
from pathlib import Path

from ortools.sat.python import cp_model


def main(path: Path, limit: float) -> None:
    model = cp_model.CpModel()
    if not model.proto.parse_text_format(path.read_text()):
        sys.exit(f"{path} is not a model")
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    start = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - start
    values = list(solver.response_proto.solution)
    print(json.dumps({"status": solver.status_name(status), "values": values, "seconds": seconds}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
