"""What the signs of the fight screen mean. It fills the log until the fight has a first line."""

from textual.content import Content

from tracker.i18n import _
from tracker.tui.widgets.text import styled


def primer() -> list[Content]:
    signs = (
        ("▸", "$accent", _("the selected fighter")),
        ("◆◆◆", "$secondary", _("a sealed pick")),
        ("14→9", "$warning", _("a number, then what is rolled under")),
        ("(3)", "$warning", _("the exchanges that an effect has left")),
        ("→5", "", _("the target is fighter 5")),
        ("× †", "$error", _("down, dead")),
        ("◊", "$secondary", _("hidden from the players")),
        ("◄═══►", "$accent", _("face to face")),
        ("────►", "$accent", _("on a foe who faces another")),
        ("┄┄┄┄►", "$muted", _("not yet able to strike")),
        ("∙∙∙∙►", "$primary", _("shooting")),
        ("╪╪╪╪►", "$error", _("holding")),
    )
    welcome = _("One digit answers the question. ↑ ↓ select a fighter, and ? explains.")
    legend = (
        styled(sign.center(5), style) + styled(f"  {words}", "$muted")
        for sign, style, words in signs
    )
    hover = _("Rest the mouse on a heading, a number or a state to see what it means.")
    return [styled(welcome, "$muted"), Content(), *legend, Content(), styled(hover, "$muted")]
