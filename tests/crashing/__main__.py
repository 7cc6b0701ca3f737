import argparse
import logging
from collections import Counter
from functools import partial

from tests import forking
from tests.crashing.channels import DiscordTable, MailTable
from tests.crashing.tables import WebTable
from tests.crashing.trial import trial
from tests.crashing.upgrades import Upgrade
from tests.crashing.victim import KINDS
from tests.mail.servers import Provider

parser = argparse.ArgumentParser(prog="python -m tests.crashing")
parser.add_argument("kills", type=int)
parser.add_argument("kinds", nargs="*", help=", ".join(KINDS))
parser.add_argument("--seed", type=int, default=0)
asked, hits = parser.parse_args(), Counter()
kinds = asked.kinds or KINDS
aims = [kinds[kill % len(kinds)] for kill in range(asked.kills)]
# The stand-ins would log each connection that a kill breaks.
for name in ("mail.log", "aiohttp.server"):
    logging.getLogger(name).setLevel(logging.CRITICAL)
forking._PRELOADED += ["tests.crashing.rehearsal"]

with Provider() as provider:
    for table in (WebTable, MailTable, DiscordTable, Upgrade):
        own = [aim for aim in aims if aim in table.aims]
        make = partial(table, provider=provider) if table is MailTable else table
        hits += trial(make, own, asked.seed)
        for kind in filter(own.count, table.aims):
            print(f"{kind}: {own.count(kind)} kills aimed at it, {hits[kind]} inside", flush=True)
print(f"{len(aims)} kills, {hits['between']} of them between two pieces of work. All checks held.")
