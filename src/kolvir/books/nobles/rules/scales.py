"""The scale of Aspect and the tables of the Powers. An effect's level is its Difficulty."""

from typing import Literal, NamedTuple

from kolvir.core.time import DAY, HOUR, WEEK

Leaves = Literal["protection", "hung spell", "sketch", "grotesque", "primal chaos"]
Makes = Literal["spell", "Trump", "conjuration", "glamour", "working", "tendril", "road"]
FEW_HOURS = 4 * HOUR
FEW_DAYS = 3 * DAY
OTHER_WAY = "Any other Way"

# The levels of the effects that other rules refer to: those of the Pillars, then of the Ways.
MINOR_SIGN = 2
MINOR_ALTERATION = 3
MINOR_MANIPULATION = 3
MAJOR_SURVIVAL = 4
MAJOR_MANIPULATION = 6
MAJOR_PROTECTION = 7
MAJOR_CHAOS = 9

MINOR_CREATION = 4
MAJOR_CRAFT = 6
MAJOR_DISRUPTION = 8


class Row(NamedTuple):
    level: int
    name: str
    summary: str
    asked_as: str = ""
    """Words that a player or a GM might use for it."""
    minutes: int = 0
    """Its base time."""
    leaves: Leaves | None = None
    makes: Makes | None = None

    @property
    def travels(self) -> bool:
        return self.name.endswith("Travel")

    @property
    def researches(self) -> bool:
        return "Research" in self.name

    @property
    def disrupts(self) -> bool:
        return self.name.endswith("Disruption")


# fmt: off
SCALES: dict[str, tuple[Row, ...]] = {
    "Aspect": (
        Row(0, "Everyday", "Within anyone's reach on a good day.", "read a book, hide, keep watch"),
        Row(1, "Trained", "Takes real training.", "climb, lead an army, ride, fence"),
        Row(2, "Champion", "The best of a generation manage it.", "Olympic, masterpiece"),
        Row(3, "Unheard of", "A human could, but none ever has.", "world record"),
        Row(4, "Barely human", "At the edge of the body, or just past it.",
            "raise a nation, propaganda"),
        Row(5, "Beast or machine", "Some animal or engine can do it.", "outrun a horse"),
        Row(6, "Marvel", "A creature or machine might, one day.", "cross a battlefield"),
        Row(7, "Impossible, nearby", "Breaks nature's laws close at hand."),
        Row(8, "Impossible, afar", "Breaks nature's laws at a distance."),
        Row(9, "Anything", "Whatever is left."),
    ),
    "Pattern": (
        Row(1, "Minor Pattern Survival", "A chance of living through the walk.", "survive"),
        Row(2, "Minor Travel", "Shift Shadow by details, between known places.",
            "walk in Shadow, shift Shadow, ride, travel, journey"),
        Row(3, "Minor Research/Alteration", "Find some thing, person or event of a kind.",
            "search, find, look for, money", FEW_DAYS),
        Row(4, "Major Survival", "Sure to live through the walk, if left alone."),
        Row(4, "Minor Protection", "Order guards the mind and stops Sorcery, at level 4.",
            "shield, block, defend, hide", leaves="protection"),
        Row(5, "Major Travel", "Choose the path, and travel it safely.", "hellride, safe"),
        Row(5, "Minor Path Mastery", "Lead others through Shadow, or shake them off.",
            "lead an army, followers, pursuit"),
        Row(6, "Major Research/Alteration", "Find one very person or place, or bring on an event.",
            "search for someone, locate, coup", FEW_DAYS),
        Row(6, "Minor Sign", "Glimpse what passes in another Shadow.", "scry, spy, divination"),
        Row(7, "Major Protection", "A level 7 guard that wounds whoever breaks on it.",
            "backlash", leaves="protection"),
        Row(8, "Major Path Mastery", "Make or bend the paths of other initiates.",
            "bar, seal, waylay, intercept"),
        Row(9, "Major Sign", "Walk the Pattern's image wherever you stand, to go anywhere.",
            "teleport"),
    ),
    "Logrus": (
        Row(1, "Focus", "Has survived the Logrus, perhaps with a living artefact."),
        Row(2, "Minor Sign", "See the unseen through the Sign, or draw a spell from it.",
            "sight, invisible, trigger, spy"),
        Row(3, "Minor Manipulation", "Tendrils as strong as Aspect 3, within this Shadow.",
            "tendril, grab, fetch, lift", makes="tendril"),
        Row(4, "Minor Protection", "Chaos guards the mind and stops Sorcery, at level 4.",
            "shield, block, defend", leaves="protection"),
        Row(5, "Major Sign", "Keep a spell in the Sign. Untended, it decays in a week.",
            "hang, store a spell", leaves="hung spell"),
        Row(5, "Minor Roads", "A shortcut within Chaos, as sturdy as Aspect 5.",
            "travel, road", makes="road"),
        Row(6, "Major Manipulation", "Tendrils as strong as Aspect 6, reaching across Shadow.",
            "search, find, pull", FEW_DAYS, makes="tendril"),
        Row(6, "Minor Chaos", "Call Primal Chaos. You may slow it, but not send it back.",
            "summon Primal Chaos, destroy", leaves="primal chaos"),
        Row(7, "Major Protection", "A level 7 guard that wounds whoever breaks on it.",
            "backlash", leaves="protection"),
        Row(8, "Major Roads", "A road across Shadow, fit for an army.", "Black Road",
            makes="road"),
        Row(9, "Major Chaos", "Call, shape, bind and dismiss Primal Chaos.",
            "banish, master, forge", leaves="primal chaos"),
    ),
    "Trump": (
        Row(1, "Trump Sketches", "A frail link to someone well known, good for some hours.",
            "sketch, Trump sketch", FEW_HOURS, "sketch"),
        Row(2, "Minor Expertise", "Tell a Trump, and a hand that you know.",
            "recognise, examine", 5),
        Row(3, "Minor Craft", "Assist an Artist, or mend a card in a known style.", "repair, help"),
        Row(4, "Minor Artistry", "A true Trump, with one Gift at most.",
            "draw a Trump, make a Trump, paint", WEEK, makes="Trump"),
        Row(5, "Minor Disruption", "Spoil a Sketch or your own card, or stop a contact nearby.",
            "block, interrupt, disrupt, disrupt a sketch, spoil a sketch, destroy a sketch, "
            "disrupt a Trump sketch, spoil a Trump sketch, destroy a Trump sketch"),
        Row(5, "Major Expertise", "Read any Trump. Its Gifts take a day a level.",
            "analyse, identify"),
        Row(6, "Minor Alteration", "Add one property to any Trump, or take one away.", "rework"),
        Row(6, "Major Craft", "Mend or sketch whole decks, and draw from memory.",
            "scry, spy, memory, scry a sketch"),
        Row(7, "Major Artistry", "Whole decks, group portraits, any number of Gifts.",
            "make a deck, draw a deck, paint a deck", WEEK, makes="Trump"),
        Row(8, "Major Disruption", "Ruin Trumps, mislead scrying, jam contacts.",
            "destroy, jam"),
        Row(9, "Major Alteration", "Any image or memory will serve. Agree it with the GM.",
            "disguise"),
    ),
    "Conjuration": (
        Row(1, "Grotesque Conjuration", "A mindless, flimsy thing, good for some hours.",
            "rope, key, makeshift, grotesque, conjure a grotesque", FEW_HOURS, "grotesque"),
        Row(2, "Minor Expertise", "Tell a conjured thing, and a maker or source that you know.",
            "recognise, examine"),
        Row(3, "Minor Craft", "Keep a conjuration alive, or mend an artefact.",
            "repair, sustain, help"),
        Row(4, "Minor Conjuration", "A true object or creature, with one Gift at most.",
            "summon, conjure, create, bird", WEEK, makes="conjuration"),
        Row(5, "Minor Disruption", "Undo a Grotesque or your own work, or switch off another's.",
            "banish, deactivate, disrupt, banish a grotesque, disrupt a grotesque"),
        Row(5, "Major Expertise", "Read any conjuration. Its Gifts take a day a level.",
            "analyse, identify"),
        Row(6, "Minor Alteration", "Add one property to any object, or take one away.",
            "rework, enchant"),
        Row(6, "Major Craft", "Mend or sustain a forest or an army.", "Power Source"),
        Row(7, "Major Conjuration", "An army at a stroke, or any number of Gifts.",
            "army, host", WEEK, makes="conjuration"),
        Row(8, "Major Disruption", "Destroy conjurations, or halt an army of them.", "unmake"),
        Row(9, "Major Alteration", "Things that break the craft's rules. Agree it with the GM.",
            "link Shadows"),
    ),
    "Sorcery": (
        Row(1, "Spell Sketches", "A spell left unfinished.", "cantrip", leaves="sketch"),
        Row(2, "Minor Expertise", "Know a spell when you meet one.", "recognise, detect"),
        Row(3, "Minor Craft", "Assist in writing a spell.", "help"),
        Row(4, "Minor Sorcery", "A spell with one Gift at most. Unless stored, it goes off.",
            "cast, create a spell, write a spell, make a spell, prepare a spell", DAY,
            makes="spell"),
        Row(5, "Minor Disruption", "Undo a Sketch or your own spell.", "cancel, disrupt"),
        Row(5, "Major Expertise", "Understand a spell and what it does.", "analyse, identify"),
        Row(6, "Minor Alteration", "Add one property to any spell, or take one away.", "rework"),
        Row(6, "Major Craft", "Assist with many spells, or hold one in mind.",
            "remember, store, hang", leaves="hung spell"),
        Row(7, "Major Artistry", "Many spells, with any number of Gifts.", "array", DAY,
            makes="spell"),
        Row(8, "Major Disruption", "Break or hold back any spell.", "dispel, counter, destroy"),
        Row(9, "Major Alteration", "Reshape spells as they fly.", "improvise"),
    ),
    "Glamour": (
        Row(1, "Grotesque Emotions", "A crude feeling, stirred by a song or a show.",
            "sing, perform", leaves="sketch"),
        Row(2, "Minor Expertise", "Know a Glamour when you meet one.", "recognise, detect"),
        Row(3, "Minor Craft", "Assist in another's Glamour.", "help"),
        Row(4, "Minor Glamour", "One true emotion, for life unless it is lifted.",
            "charm, love, fear, enthral", HOUR, makes="glamour"),
        Row(5, "Minor Disruption", "Lift a Grotesque or your own Glamour.",
            "cancel, disrupt, lift a glamour"),
        Row(5, "Major Expertise", "Understand a Glamour and what it does.", "analyse, identify"),
        Row(6, "Minor Alteration", "Add one property to any Glamour, or take one away.", "rework"),
        Row(6, "Major Craft", "Assist with many emotions, or hold one ready.", "prepare",
            leaves="hung spell"),
        Row(7, "Major Conjuration", "Move a crowd, or plant a feeling with its memories.",
            "crowd, mob", HOUR, makes="glamour"),
        Row(8, "Major Disruption", "Break any Glamour.", "dispel, destroy"),
        Row(9, "Major Alteration", "Reshape feelings from moment to moment.", "improvise"),
    ),
    OTHER_WAY: (
        Row(1, "Sketches", "A frail working that soon fades.", "", FEW_HOURS, "sketch"),
        Row(2, "Minor Expertise", "Know its workings when you meet them."),
        Row(3, "Minor Craft", "Assist in a working, or mend one."),
        Row(4, "Minor Creation", "A true working, with one Gift at most.", "", WEEK,
            makes="working"),
        Row(5, "Minor Disruption", "Undo a Sketch or your own working.", "disrupt"),
        Row(5, "Major Expertise", "Understand any working."),
        Row(6, "Minor Alteration", "Add one property to any working, or take one away."),
        Row(6, "Major Craft", "Assist with or mend many workings."),
        Row(7, "Major Creation", "Many workings, with any number of Gifts.", "", WEEK,
            makes="working"),
        Row(8, "Major Disruption", "Break any working."),
        Row(9, "Major Alteration", "Break the Way's own rules. Agree it with the GM."),
    ),
}
# fmt: on
