import re

import pytest

from kolvir.base.errors import Refused
from kolvir.core.beliefs import BELIEFS, HELD, SECRETS
from kolvir.core.cast import UNSEEN
from kolvir.features.secrets.commands import (
    ChangeSecret,
    ForgetBelief,
    PassOn,
    RecordSecret,
    TellSecret,
)
from kolvir.features.time.commands import LetTimePass
from tests.campaign.seats import LIE, TRUTH, has_in_order, read, read_part, the_lamp, visit


def belief_of(game, who):
    (key,) = game.view(who).facts.all(BELIEFS)
    return key


def record_of(game, who):
    return game.truth.need(HELD, f"{who}/{belief_of(game, who)}")


def secret(game):
    (key,) = game.truth.all(SECRETS)
    return key


def everything(game, who):
    return "".join(answer.text for answer in visit(game, who).crawl(skip=["print"]).values())


def test_each_is_told_their_own_version_and_no_other(game):
    the_lamp(game)
    (truly,), (falsely,) = game.story(game.ada), game.story(game.bram)
    assert has_in_order(truly, "Flora", "The lamp", TRUTH)
    assert falsely == truly.replace(TRUTH, LIE)
    assert LIE in read(game, game.bram, "/page/known")
    assert TRUTH not in everything(game, game.bram)
    assert LIE not in everything(game, game.ada)
    assert "lamp" not in everything(game, game.cleo)


def test_a_lie_and_the_same_words_told_truly_look_alike(game, tmp_path):
    twin = game.twin(tmp_path)
    game.gm(RecordSecret(topic="The lamp", truth=LIE, told=(game.bram,)))
    lie = RecordSecret(topic="The lamp", truth=TRUTH, lie=LIE, lied_to=(game.bram,))
    twin.table.submit(twin.seat(), lie)
    assert everything(game, game.bram) == everything(twin, game.bram)


def test_the_gm_sees_what_one_believes_since_when_and_where_it_is_false(game):
    game.gm(LetTimePass(who=(game.bram,), amount=3))
    the_lamp(game)
    bram, ada = (
        read_part(game, None, f"belief-{who}/{belief_of(game, who)}", "/page/beliefs", who=who)
        for who in (game.bram, game.ada)
    )
    assert has_in_order(bram, "The lamp", "False", LIE, TRUTH, "Flora", "15 Jan 2027", "3 days")
    assert has_in_order(ada, "The lamp", "True", TRUTH, "Flora") and "False" not in ada


def test_the_gm_s_pages_are_not_there_for_a_player(game):
    the_lamp(game)
    for page in ("secrets", "secret", "beliefs", "time", "post", "letter"):
        answer = visit(game, game.bram).get(f"/page/{page}", who=game.bram, secret=secret(game))
        assert answer.status_code == 404


def test_a_lie_passed_on_in_good_faith_waits_for_the_gm_and_stays_false(game):
    the_lamp(game)
    key = game.send(game.bram, PassOn(belief=belief_of(game, game.bram), to=(game.cleo,)))
    assert game.story(game.cleo) == []
    ruling = game.accept(key)
    assert has_in_order(ruling.headline, "Bram", "Cleo", "false", "The lamp")
    assert game.story(game.cleo) == [game.story(game.bram)[0].replace("Flora", "Bram")]
    assert record_of(game, game.cleo).truth == TRUTH
    assert TRUTH not in everything(game, game.cleo) + everything(game, game.bram)


@pytest.mark.parametrize(("calls", "truth"), [({}, TRUTH), ({"true": "yes"}, None)])
def test_a_player_s_own_version_is_false_unless_the_gm_says_otherwise(game, calls, truth):
    the_lamp(game)
    passed = PassOn(belief=belief_of(game, game.ada), to=(game.cleo,), version="Ask a redhead.")
    game.act(game.ada, passed, calls)
    held = record_of(game, game.cleo)
    assert (held.belief.text, held.truth) == ("Ask a redhead.", truth)


def test_a_message_can_go_astray_without_its_sender_knowing(game):
    the_lamp(game)
    passed = PassOn(belief=belief_of(game, game.ada), to=(game.cleo,))
    game.act(game.ada, passed, {f"reaches-{game.cleo}": "no"})
    assert "lamp" not in everything(game, game.cleo)
    game.act(game.ada, passed)
    _, astray, arrived = game.story(game.ada)
    assert astray == arrived and has_in_order(astray, "Cleo", "The lamp", TRUTH)


def test_a_hidden_character_who_passes_something_on_stays_hidden(game):
    the_lamp(game)
    game.gm(TellSecret(secret=secret(game), to=(game.dworkin,)))
    game.act(game.dworkin, PassOn(belief=belief_of(game, game.dworkin), to=(game.cleo,)))
    assert record_of(game, game.cleo).belief.source == UNSEEN
    assert "Dworkin" not in everything(game, game.cleo)


def test_nobody_can_pass_on_what_they_were_not_told(game):
    the_lamp(game)
    refusals = set()
    for belief in (belief_of(game, game.ada), "nonsense"):
        with pytest.raises(Refused) as refused:
            game.send(game.cleo, PassOn(belief=belief, to=(game.bram,)))
        refusals.add(str(refused.value))
    assert len(refusals) == 1


def test_two_sources_make_two_beliefs_and_one_source_can_think_again(game):
    the_lamp(game)
    game.gm(TellSecret(secret=secret(game), to=(game.bram,), source="A dream"))
    game.gm(TellSecret(secret=secret(game), to=(game.bram,), lie="Lost.", source="Flora"))
    heard = {one.source: one.text for one in game.view(game.bram).facts.all(BELIEFS).values()}
    assert heard == {"Flora": "Lost.", "A dream": TRUTH}


def test_when_the_truth_changes_those_who_knew_are_wrong_and_nobody_is_told(game):
    the_lamp(game)
    before = everything(game, game.ada)
    game.gm(ChangeSecret(secret=secret(game), truth=LIE))
    assert (record_of(game, game.ada).truth, record_of(game, game.bram).truth) == (LIE, None)
    assert everything(game, game.ada) == before


def test_rewording_the_truth_leaves_the_right_ones_right(game):
    the_lamp(game)
    game.gm(ChangeSecret(secret=secret(game), truth="Bleys holds it.", reworded=True))
    assert record_of(game, game.ada).truth is None
    assert record_of(game, game.bram).truth == "Bleys holds it."


def test_a_belief_can_be_forgotten(game):
    the_lamp(game)
    game.gm(ForgetBelief(belief=f"{game.ada}/{belief_of(game, game.ada)}"))
    assert TRUTH not in read(game, game.ada, "/page/known")
    assert [held.who for held in game.truth.all(HELD).values()] == [game.bram]


def test_muddled_secrets_are_refused_with_the_reason(game):
    the_lamp(game)
    gm, form = visit(game), {"topic": "The key", "truth": "Lost."}
    for fields, why in [
        ({"lied_to": game.ada}, "Write the lie"),
        ({"lie": "Found."}, "Tick who"),
        ({"lie": "Found.", "lied_to": game.ada, "told": game.ada}, "Choose one"),
        ({"topic": "the LAMP"}, "already"),
    ]:
        assert why in gm.post("/do/record-secret", form | fields).json()["error"]
    assert len(game.truth.all(SECRETS)) == 1


def test_see_as_shows_exactly_what_the_player_sees(game):
    the_lamp(game)
    game.gm(LetTimePass(who=(game.bram,), amount=3))
    game.send(game.bram, PassOn(belief=belief_of(game, game.bram), to=(game.cleo,)))
    player, gm = visit(game, game.bram), visit(game)
    player.post("/seen", {"number": 2})
    seen_as = f"{gm.base}/as/{game.bram}"
    assert f'href="{seen_as}/page/known"' in gm.get("/page/beliefs", who=game.bram).text

    def bare(answer, base):
        """Without what must differ: the banner, the path, the link, and the count of forms."""
        page = re.sub(r'(?s)<p class="seen-as">.*?</p>\n', "", answer.text).replace(base, "")
        page = re.sub(r'<link rel="manifest".*\n', "", page.replace(base.replace("/", "%2F"), ""))
        return re.sub(r'name="_turn" value="\d+"|data-had="\w+"', "", page)

    pages = player.crawl(["/page/find?q=lamp"], skip=["/print?", "/device"])
    assert {"known", "chronicle", "story", "find"} <= set(
        re.findall(r"/page/(\w+)", " ".join(pages))
    )
    for answer in pages.values():
        url = answer.url.raw_path.decode().replace(player.base, seen_as)
        url = url.replace(player.base.replace("/", "%2F"), seen_as.replace("/", "%2F"))
        assert bare(gm.client.get(url), seen_as) == bare(answer, player.base), url
