"""A handful of kills. Each is checked as in the long trial."""

from functools import partial

import pytest

from tests.crashing.channels import DiscordTable, MailTable
from tests.crashing.tables import WebTable
from tests.crashing.trial import trial
from tests.crashing.upgrades import Upgrade
from tests.forking import CAN_FORK
from tests.mail.servers import mail_servers  # noqa: F401

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="The server is killed by a POSIX alarm.")


def test_nothing_acknowledged_is_lost_doubled_or_half_done():
    assert trial(WebTable, ["picture", "correction"]).total() >= 2


def test_no_letter_is_missed_and_only_the_one_that_was_leaving_is_repeated(mail_servers):  # noqa: F811
    assert trial(partial(MailTable, provider=mail_servers), ["letter"]).total()


def test_no_discord_message_is_missed_or_repeated():
    assert trial(DiscordTable, ["Discord message"]).total()


def test_a_database_that_was_being_migrated_opens_whole():
    # The first dies at the end of its migration, which has not been timed yet.
    assert trial(Upgrade, ["migration", "backup"])["migration"] >= 1
