"""How many of the laws that `pattern` finds for contest problems are proved, and what stops the others."""

import json
import subprocess
import time
from collections import Counter

from measure import BUILD, ROOT, heading, row


def proved_laws() -> None:
    heading("Laws of problems", "Status", "Time, s", "Why not proved")
    files = [
        *sorted((ROOT.parent / "shared" / "contests").glob("*/problem.game")),
        *sorted((ROOT / "examples" / "problems").glob("*.game")),
    ]
    totals: Counter[str] = Counter()
    for rules in files:
        start = time.perf_counter()
        run = subprocess.run([BUILD / "nimber", "pattern", rules, "--json"], capture_output=True, text=True)
        found = json.loads(run.stdout or "{}")
        statuses = {law["status"] for law in found.get("patterns", [])}
        status = "proved" if "proved" in statuses else "fits" if statuses else "no law"
        totals[status] += 1
        name = rules.parent.name if rules.stem == "problem" else rules.stem
        row(name, status, time.perf_counter() - start, found.get("unproved", "") if status == "fits" else "")
    row("In all", "", "", dict(totals))
