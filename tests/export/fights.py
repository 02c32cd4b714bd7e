"""The staged fights that the story's tests tell."""

from tests.support.staging import Staged, stage

HOSTILE = [
    "[/]",
    "[bold red]x",
    "<script>alert(1)</script>",
    '"><img src=x onerror=a>',
    "| *x* |",
    "a\\|b\\",
    "`x` ``y``",
    "# x #",
    "1. x",
    "- x",
    "> x",
    "---",
    "[x](http://a.example)",
    "![x][y]",
    "www.a.example",
    "me@a.example",
    "&lt; &amp; &#65;",
    "__x__ ~~y~~",
    "{title} {0}",
    "<!-- x",
    "剣士",
]


def brawl(**changes):
    changes = {"Aldo": {"player": True, "luck": 2}, "title": "The alley", **changes}
    return stage("brawl", {"life": 20}, **changes)


def round_of(aldo, bran):
    return f"pick Aldo punch; pick Bran punch; dice Aldo {aldo}; dice Bran {bran}; resolve"


def three_rounds(**changes):
    """Aldo goes 20, 18, 17, 14, and Bran 20, 16, 9, 3."""
    script = (round_of(4, 2), "use Aldo luck", round_of(5, 1), round_of(6, 3))
    return brawl(**changes).run(";".join(script))


def named(name):
    """A fight in which the name is the title, a side, a fighter who falls, and a note."""
    fighters = [
        {"name": name, "side": name, "player": True, "life": 3},
        {"name": "Bran", "side": "Guet", "life": 9},
    ]
    staged = Staged({"system": "brawl", "title": name, "fighter": fighters}, may_roll=True)
    quoted = '"' + name.replace('"', '""') + '"'
    script = (f"note {quoted}", f"pick {quoted} 1", "pick Bran 1", "dice Bran 6", "resolve")
    for line in script:
        staged.session.execute(line)
    return staged


def actions(staged):
    return list(staged.session.timeline.actions)
