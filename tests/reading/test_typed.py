"""Diceless sheets as players type them. Each expected value is worked out from the sample."""

from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.diceless.files.typed import read_typed
from kolvir.books.diceless.settings import Settings
from kolvir.sheets.load import load_bytes, load_one

TYPED = Path(__file__).parent.parent / "sheets" / "typed"
ATTRIBUTES = ("psyche", "strength", "endurance", "warfare")


def paste(text):
    (loaded,) = load_bytes(dedent(text).strip("\n").encode(), "pasted")
    return loaded


def figures(loaded):
    audit = loaded.check()
    held = audit.details["attributes"]
    attributes = [(held[name]["points"], held[name]["rank"]) for name in ATTRIBUTES]
    return loaded.sheet.name, attributes, audit.spent, audit.details["stuff"]


def warnings(loaded):
    return [(problem.line, problem.message) for problem in loaded.check().problems]


def asked(loaded):
    return [problem.line for problem in loaded.check().problems if problem.question]


def with_line(line):
    """A sheet that says nothing but Amber for the attributes that `line` leaves out."""
    others = [name for name in ATTRIBUTES if name[:3] not in line.lower()]
    return paste("\n".join(["Name: Ann", line, "", *(f"{name} Amber" for name in others)]))


def test_the_three_samples():
    one, two, three = (load_one(TYPED / f"{name}.txt") for name in ("one", "two", "three"))
    assert figures(one) == (
        "Oriel of the Grey Coast",
        [(25, 3.5), (-10, None), (0, None), (23, 2)],
        99,
        1,
    )
    assert figures(two) == ("Tamsin", [(31, 2), (-10, None), (5, 6.5), (0, None)], 97, 3)
    assert figures(three) == ("Jory", [(-25, None), (45, 1), (-10, None), (11, 4.5)], 103, -3)
    assert warnings(one) == warnings(two) == []
    assert warnings(three) == [
        (9, "The typed total is 101, but the sheet adds up to 103, or 100 with its Stuff.")
    ]


def test_each_line_is_shown_beside_its_meaning():
    lines = {line.typed: line.understood for line in load_one(TYPED / "one.txt").lines}
    assert lines["Stregnth:   Chaos (10)"] == "Strength: Chaos"
    assert lines["Personal shadow: 1"] == "Shadow: Personal shadow, 1 point"
    assert all(lines.values())


# One character in many hands: 30 - 10 + 0 + 20 + 50 + 4 = 94, which leaves 6 Good Stuff.
STYLES = {
    "markdown": """
        # Isolde
        *Played by Sam*

        ## Attributes
        - **Psyche:** 30 points (2nd)
        - **Strength:** Chaos
        - **Endurance:** Amber
        - **Warfare:** 20 points (rank 3.5)

        ## Powers
        - [[Pattern Imprint]] (50)

        ## Items
        1. Moth, a grey sword (4)

        **Good Stuff:** 6
        """,
    "markdown table, rank first": """
        ## Isolde
        | Attribute | Rank | Points |
        |---|---|--:|
        | Psyche | 2 | 30 |
        | Strength | Chaos | -10 |
        | Endurance | Amber | 0 |
        | Warfare | 3.5 | 20 |
        | Pattern | | 50 |
        | Moth | - | 4 |
        | Good Stuff | | 6 |
        | **Total** | | **100** |
        """,
    "table on its side": """
        Isolde

        |        | Psyche | Strength | Endurance | Warfare |
        |--------|--------|----------|-----------|---------|
        | Points | 30     | Chaos    | Amber     | 20      |
        | Rank   | 2      |          |           | 3.5     |

        Pattern 50
        Sword 4
        """,
    "columns of spaces": """
        Isolde
        PSY       STR    END    WAR
        30 (2nd)  Chaos  Amber  20 (3.5)
        Pattern, sword (4)
        """,
    "forum": """
        [center][size=5][b]Isolde[/b][/size][/center]
        [b][u]Stats[/u][/b]
        [list]
        [*][b]Warfare[/b] - 20 [i](rank 3.5)[/i]
        [*][b]Psyche[/b] - 30 [i](rank 2)[/i]
        [*][b]Endurance[/b] - Amber
        [*][b]Strength[/b] - [color=red]Chaos[/color]
        [/list]
        [b]Powers:[/b] Pattern [50] [s]Sorcery [15][/s]
        [b]Items:[/b] Moth [4]
        [b]Stuff:[/b] +6
        """,
    "wiki": """
        == Isolde ==
        {| class="wikitable"
        ! Attribute !! Points !! Rank
        |-
        | '''Psyche''' || 30 || 2
        |-
        | '''Strength''' || -10 ||
        |-
        | '''Endurance''' || 0 ||
        |-
        | '''Warfare''' || 20 || 3.5
        |}
        === Powers ===
        * [[Powers/Pattern|Pattern]] - 50 points
        === Artifacts & Creatures ===
        * Moth - 4 points
        ** Deadly damage - 4 points
        """,
    "html": """
        <h1>Isolde</h1>
        <table>
        <tr><td>Psyche</td><td>30</td><td>2nd</td></tr>
        <tr><td>Strength</td><td>Chaos</td></tr>
        <tr><td>Endurance</td><td>Amber</td></tr>
        <tr><td>Warfare</td><td>20</td><td>3&frac12;</td></tr>
        </table>
        <p>Pattern&nbsp;(50)<br>Moth (4)</p>
        """,
    "quoted mail": """
        From: Sam <sam@example.org>
        Date: 3 May 2024
        Subject: Re: characters

        Hi Kim,

        > Here is my character, Isolde.
        > Amber end
        > 30 psy 2
        > 20 war 3.5
        > Chaos str
        > 50 pattern
        > 4 pt sword
        > GS 6pt

        Cheers,
        Sent from my phone
        """,
    "one line": """
        Isolde (100 points)
        Psyche 30, rank 2, Strength Chaos, Endurance Amber, Warfare 20 (3,5)
        Pattern; Moth (4), +6 stuff
        """,
    "no punctuation": """
        Isolde's character sheet
        PSY 30 #2 STR C END A WAR 20 #3.5
        Pattern 50 Good Stuff 6
        Horse 4
        """,
    "misspelt": """
        Name - Isolde
        Pysche: second, 30 pts
        Strenght: Choas rank
        Endurence: amber level
        Warefare: 3½ (20)
        Patern Inprint: 50
        Magic ring: 4
        Goodstuff - 6
        """,
    "values under their labels": """
        Isolde
        Psyche
        30 points
        2nd
        Strength
        Chaos
        Endurance
        Amber
        Warfare
        20 points
        rank 3.5
        Pattern
        50
        Items
        Moth (4)
        Good Stuff
        6
        """,
    "a form with blanks": """
        Character name: Isolde   Player: Sam
        Age: 112
        Height: 5'9"
        ATTRIBUTES (40)
        Psyche______30   Rank: 2
        Strength____-10
        Endurance___0
        Warfare_____20   Rank: 3.5
        POWERS (50)
        Pattern: yes
        Logrus: no
        Trump: 0
        Sorcery: -
        Allies: none
        ITEMS (4)
        Moth
          - Deadly damage (2)
          - Danger sense (2)
        Good Stuff: 6
        Bad Stuff: 0
        Total: 94/100
        """,
    "cells pasted from a spreadsheet": (
        "Name\tIsolde\nPsyche\t30\t2\nStrength\tChaos\t\nEndurance\tAmber\t\n"
        "Warfare\t20\t3.5\nPattern\t50\nMoth\t4\nTotal\t94"
    ),
    "sentences": """
        Hello!
        My character is called Isolde.
        I bid 30 points on Psyche, rank 2. I sold Strength down to Chaos.
        Endurance is Amber and Warfare is 20 points (3.5th).
        I also bought Pattern for 50 points, and a sword (4 points).
        """,
    "remarks after the numbers": """
        Isolde
        ~~~~~~
        • Psyche: 30 (2nd) - only Fiona's son is better
        • Strength: Chaos (sold down, she is slight)
        • Endurance: Amber. Nothing special.
        • Warfare: rank 3.5, 20 pts — first among the girls
        • Pattern (50): walked it young
        • Moth (4): deadly damage (2), danger sense (2)
        """,
}


@pytest.mark.parametrize("style", STYLES)
def test_one_character_in_many_styles(style):
    loaded = paste(STYLES[style])
    assert figures(loaded) == ("Isolde", [(30, 2), (-10, None), (0, None), (20, 3.5)], 94, 6)
    assert warnings(loaded) == []
    assert all(line.understood for line in loaded.lines)


@pytest.mark.parametrize(
    ("line", "points", "rank"),
    [
        ("Warfare: Chaos +10", -10, None),
        ("Warfare −10", -10, None),
        ("Warfare: Human (25)", -25, None),
        ("Warfare [-25]", -25, None),
        ("Warfare: Partial", -10, None),
        ("WAR H", -25, None),
        ("war25", 25, None),
        ("Warfare 20 + 5 = 25", 25, None),
        ("Warfare: 20+5, 2nd", 25, 2),
        ("Warfare = 41/1", 41, 1),
        ("Warfare: first (41)", 41, 1),
        ("Warfare: 1st rank, 41", 41, 1),
        ("Warfare: rank 3 points 9", 9, 3),
        ("Warfare: Points: 9 Rank: 3", 9, 3),
        ("Warfare R2 8pts", 8, 2),
        ("5 war 6.5", 5, 6.5),
        ("[41] Warfare (1)", 41, 1),
        ("3rd in Warfare for 12 points", 12, 3),
    ],
)
def test_ways_to_give_an_attribute(line, points, rank):
    loaded = with_line(line)
    assert figures(loaded)[1][3] == (points, rank)
    assert warnings(loaded) == []


@pytest.mark.parametrize(
    "line",
    [
        "Warfare 5 3",
        "Warfare 4 (6)",
        "Warfare 40 20",
        "Warfare +10",
        "Warfare - 10",
        "Warfare: Amber (12)",
        "Warfare: Chaos (15)",
        "Warfare 25 (bought up to 31)",
        "Warfare 7 (bought 20)",
        "Warfare -7",
        "Warfare: superb",
        "Stuff - 3",
        "Wibble 7",
        "Logrus - hopes to learn it",
    ],
)
def test_no_guess_is_made_in_silence(line):
    assert asked(with_line(line)) == [2]


@pytest.mark.parametrize("line", ["Favourite drink: brandy", "xyzzy"])
def test_a_line_with_no_figure_is_kept_and_listed_but_not_asked_about(line):
    loaded = with_line(line)
    assert (loaded.sheet.notes, asked(loaded)) == (line, [])
    assert [at for at, _ in warnings(loaded)] == [2]


@pytest.mark.parametrize(
    ("line", "stuff"),
    [
        ("+5 stuff", 5),
        ("Stuff: -4", -4),
        ("Bad Stuff: -4", -4),
        ("BS 2", -2),
        ("Stuff: 3 points of Bad", -3),
        ("Zero Stuff", 0),
        ("Stuff: Good (+2)", 2),
    ],
)
def test_ways_to_give_stuff(line, stuff):
    assert with_line(line).sheet.stuff == stuff


def test_purchases_go_on_their_lists():
    sheet = with_line(
        "Adv. Pattern 75\nShapeshifting\nSorcerey (15), Power Words (10)\nBroken Pattern (10)\n"
        "Pattern sword (8)\nStaff (2)\nWar horse (3)\nShadow: Avalon (4)\nAmber devotee (6)\n"
        "Diary (+10)\nTrump portraits\nContributions: Bringing cake (-5)\nWarfare Amber"
    ).sheet
    assert [(power.name, power.cost) for power in sheet.powers] == [
        ("Advanced Pattern", 75),
        ("Shape Shifting", None),
        ("Sorcery", 15),
        ("Power Words", 10),
        ("Broken Pattern", 10),
    ]
    assert [item.name for item in sheet.items] == ["Pattern sword", "Staff", "War horse"]
    assert [(held.name, held.cost) for held in sheet.shadows + sheet.allies] == [
        ("Avalon", 4),
        ("Amber devotee", 6),
    ]
    assert [given.returns for given in sheet.contributions] == [10, None, 5]


STORY = """\
Isolde was born in 1974, the 3rd of 7 children, in a Shadow where it always rains. Her
mother, who had the strength of ten men, never spoke of Amber or of the war. In the
end, 3 of her brothers went looking for their father, and none of them ever walked the
Pattern.

She lived at 12 Harbour Street until she was 19. Nobody there had ever heard of the
Logrus, and so she was happy for a time, as far as anyone could tell from her letters.
"""
NUMBERS = "Psyche 30\nStrength Chaos\nEndurance Amber\nWarfare 20\n"


@pytest.mark.parametrize("heading", ["", "Background\n"])
@pytest.mark.parametrize("layout", ["{story}\n{numbers}", "{numbers}\n{story}"])
def test_a_biography_buys_nothing_and_is_kept(layout, heading):
    loaded = paste("Isolde\n\n" + layout.format(story=heading + STORY * 20, numbers=NUMBERS))
    assert figures(loaded) == ("Isolde", [(30, None), (-10, None), (0, None), (20, None)], 40, 60)
    assert loaded.sheet.notes.count("12 Harbour Street") == 20
    assert len(warnings(loaded)) == (0 if heading else 1)


def test_a_cost_buried_in_the_story_is_pointed_out():
    loaded = paste(f"Isolde\n{NUMBERS}Background\nShe stole her uncle's horse (4 points) and fled.")
    assert [line for line, _ in warnings(loaded)] == [7]


def test_a_story_too_long_for_the_notes_says_so():
    loaded = paste(f"Isolde\n{NUMBERS}Background\n{STORY * 60}")
    assert any("cut off" in message for _, message in warnings(loaded))


def test_a_second_value_for_an_attribute_is_not_taken_in_silence():
    loaded = paste(f"Isolde\n{NUMBERS}Psyche 44")
    assert loaded.sheet.psyche.points == 30
    assert [line for line, _ in warnings(loaded)] == [6]


def test_what_is_missing_is_said():
    loaded = paste("Psyche 30\nWarfare 20")
    said = " ".join(message for _, message in warnings(loaded))
    assert "No name" in said
    assert "Strength and Endurance" in said


def test_a_broken_rule_gets_its_line():
    loaded = paste(f"Isolde\n{NUMBERS}Logrus 45\nGood Stuff 3")
    assert [p.line for p in loaded.check().problems if p.severity == "error"] == [6, 7]


@pytest.mark.parametrize(
    "text",
    [
        "Eggs 6\nMilk 2\nBread",
        STORY,
        "name: Gérard\npsyche: Blue 7\nstrength: Red Kong\nendurance: Green 8\nwarfare: Green 5",
        "name: Julia\naspect: much\npillars:\n  Pattern: 2\n  Logrus: 4",
    ],
)
def test_other_texts_are_not_taken_for_diceless_sheets(text):
    with pytest.raises(Unusable):
        paste(text)


WORDS = "Psyche str Amber Chaos rank Pattern Items Stuff Total good Name Diary sword 1st 0 3.5 10"
PIECES = [*WORDS.split(), *"-−+()[]|:,;#*/=\t", "99999", "  ", "\n", "\n", "\n  - ", "---", "pts"]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["", " "]))
def test_every_line_is_either_understood_or_listed(pieces, space):
    text = f"{space.join(pieces)}\n\nWarfare 20\nEndurance 5\nStrength 7"
    cast = read_typed(text, Settings(), {})
    accounted = {line.number for typed in cast for line in typed.lines if line.understood}
    assert {at for at, line in enumerate(text.split("\n"), 1) if line.strip()} <= accounted


def test_a_remark_is_kept_and_a_power_in_it_is_pointed_out():
    loaded = with_line("Warfare 20 - better still with her Sorcery")
    assert "better still" in loaded.sheet.notes
    assert [line for line, _ in warnings(loaded)] == [2]


def test_a_list_ends_at_a_blank_line_and_points_left_are_no_purchase():
    sheet = with_line(
        "Items:\nShadow hawk (2)\n\nShadow of Desire (1)\nStuff:\n3 bad\nLeft: 4"
    ).sheet
    assert [item.name for item in sheet.items] == ["Shadow hawk"]
    assert [shadow.name for shadow in sheet.shadows] == ["Shadow of Desire"]
    assert sheet.stuff == -3


def test_a_long_list_is_not_taken_for_story():
    sheet = with_line(
        "Powers: Pattern Imprint, Advanced Trump Artistry, Power Words, Sorcery, Shape Shifting\n"
        "Items\nMoth, a slim grey sword that her father left out in the rain (4)"
    ).sheet
    assert len(sheet.powers) == 5
    assert [item.cost for item in sheet.items] == [4]
